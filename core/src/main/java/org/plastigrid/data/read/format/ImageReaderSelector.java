package org.plastigrid.data.read.format;

import com.drew.metadata.Directory;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.jpeg.JpegDirectory;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.ImageInputStream;
import org.plastigrid.input.InputException;

/**
 * Selects an image's decoder by the file's content alone. Decoders round palette and YCbCr colours differently, so a choice by
 * ImageIO's plugin order would make a data set's fingerprint depend on the class path.
 */
final class ImageReaderSelector {
    /** By TIFF PhotometricInterpretation. Their grey levels depend on a colour profile or a white point. */
    private static final Map<Integer, String> UNSUPPORTED_COLOUR_SPACES =
            Map.of(5, "CMYK", 8, "Lab", 9, "Lab", 10, "Lab", 32803, "camera raw", 32844, "LogL", 32845, "LogLuv");

    private static final Set<Integer> COMPRESSIONS_WITH_PREDICTOR = Set.of(
            BaselineTIFFTagSet.COMPRESSION_LZW,
            BaselineTIFFTagSet.COMPRESSION_ZLIB,
            BaselineTIFFTagSet.COMPRESSION_DEFLATE);

    private ImageReaderSelector() {}

    static ImageReader findJdkReader(ImageInputStream stream) throws IOException {
        for (Iterator<ImageReader> readers = ImageIO.getImageReaders(stream); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (reader.getClass().getModule().equals(ImageIO.class.getModule())) {
                return reader;
            }
            reader.dispose();
        }
        throw new IOException("it is not a PNG, JPEG, TIFF, BMP or GIF file");
    }

    static void checkJpeg(Metadata metadata, String file) {
        JpegDirectory frame = metadata.getFirstDirectoryOfType(JpegDirectory.class);
        if (frame != null && getTag(frame, JpegDirectory.TAG_NUMBER_OF_COMPONENTS) == 4) {
            throw createUnsupportedError(file, "CMYK JPEG");
        }
    }

    /** TwelveMonkeys' reader for the sample formats that the JDK's rejects or decodes wrongly; else the JDK's. */
    static ImageReader selectTiffReader(ImageReader jdkReader, Metadata metadata, String file) throws IOException {
        Directory tags = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
        if (tags == null) {
            return jdkReader;
        }
        String colourSpace =
                UNSUPPORTED_COLOUR_SPACES.get(getTag(tags, BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION));
        if (colourSpace != null) {
            throw createUnsupportedError(file, colourSpace + " TIFF");
        }
        int bits = getTag(tags, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE);
        int sampleFormat = getTag(tags, BaselineTIFFTagSet.TAG_SAMPLE_FORMAT);
        if (bits == 8 && sampleFormat == BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER) {
            throw createUnsupportedError(file, "signed 8-bit TIFF");
        }
        boolean widePredictor = bits > 8
                && getTag(tags, BaselineTIFFTagSet.TAG_PREDICTOR) > BaselineTIFFTagSet.PREDICTOR_NONE
                && COMPRESSIONS_WITH_PREDICTOR.contains(getTag(tags, BaselineTIFFTagSet.TAG_COMPRESSION));
        boolean halfFloat = bits == 16 && sampleFormat == BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT;
        boolean packedSamples = bits > 8 && bits < 16;
        return widePredictor || halfFloat || packedSamples
                ? new TIFFImageReaderSpi().createReaderInstance()
                : jdkReader;
    }

    /** The tag's first value, or 0 if it is absent. */
    private static int getTag(Directory tags, int tag) {
        int[] values = tags.getIntArray(tag);
        return values == null || values.length == 0 ? 0 : values[0];
    }

    private static InputException createUnsupportedError(String file, String kind) {
        return new InputException(
                file, "is a " + kind + " image, which is not supported; convert it to an RGB or greyscale PNG");
    }
}
