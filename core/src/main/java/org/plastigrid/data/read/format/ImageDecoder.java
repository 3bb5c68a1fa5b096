package org.plastigrid.data.read.format;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** Decodes an image file to grey levels, by ITU-R BT.601 on the stored samples. The alpha channel is ignored. */
final class ImageDecoder {
    private static final long MAX_PIXEL_COUNT = 50_000_000;
    private static final int MAX_SIDE_LENGTH = 65_535;
    /** The decoded image at up to four floats per pixel, and two grey copies. */
    private static final int BYTES_PER_PIXEL = 20;

    private ImageDecoder() {}

    /** @param path becomes {@link GrayscaleImage#file} */
    static GrayscaleImage readImage(Source file, String path, MemoryBudget memoryBudget) {
        try (InputStream in = file.open();
                ImageInputStream stream = new MemoryCacheImageInputStream(in)) {
            ImageReader reader = ImageReaderSelector.findJdkReader(stream);
            try {
                Metadata metadata = new Metadata();
                if (reader.getFormatName().matches("(?i)jpeg")) {
                    metadata = readMetadata(file);
                    ImageReaderSelector.checkJpeg(metadata, file.getLocation());
                } else if (reader.getFormatName().matches("(?i)tiff?")) {
                    metadata = readMetadata(file);
                    reader = ImageReaderSelector.selectTiffReader(reader, metadata, file.getLocation());
                }
                reader.setInput(stream, false, true);
                return convertToGrayscale(decodeImage(reader, file, memoryBudget), path)
                        .applyOrientation(getOrientation(metadata))
                        .limitSize();
            } finally {
                reader.dispose();
            }
        } catch (IOException | ImageProcessingException | RuntimeException e) {
            // The JDK's decoders report a corrupt file with any type of exception.
            throw IoErrors.createParseError(
                    file.getLocation(),
                    "cannot be read as an image (" + IoErrors.describeParseFailure(e)
                            + "); save it again, or move it out of the directory",
                    e);
        }
    }

    private static BufferedImage decodeImage(ImageReader reader, Source file, MemoryBudget memoryBudget)
            throws IOException {
        long width = reader.getWidth(0);
        long height = reader.getHeight(0);
        long maxPixelCount = Math.min(MAX_PIXEL_COUNT, SizeLimits.getMaxTableBytes(memoryBudget) / BYTES_PER_PIXEL);
        if (width * height > maxPixelCount || Math.max(width, height) > MAX_SIDE_LENGTH) {
            throw new InputException(
                    file.getLocation(),
                    "has " + width + " x " + height + " pixels, and the limit is "
                            + SizeLimits.formatCount(maxPixelCount) + " in total and "
                            + SizeLimits.formatCount(MAX_SIDE_LENGTH)
                            + " per side; downscale it, or copy it again if that size is wrong");
        }
        // The JPEG decoder only warns of a truncated or corrupt file, and fills the rest with grey.
        List<String> corruptionWarnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> {
            if (warning.matches("(?is).*(truncated|premature end|bad huffman).*")) {
                corruptionWarnings.add(warning);
            }
        });
        BufferedImage image = reader.read(0);
        if (!corruptionWarnings.isEmpty()) {
            throw new IOException(corruptionWarnings.getFirst());
        }
        return image;
    }

    private static Metadata readMetadata(Source file) throws IOException, ImageProcessingException {
        try (InputStream in = file.open()) {
            return ImageMetadataReader.readMetadata(in);
        }
    }

    /** A camera stores the pixels in sensor order, and the rotation in an Exif tag. */
    private static int getOrientation(Metadata metadata) {
        return Optional.ofNullable(metadata.getFirstDirectoryOfType(ExifIFD0Directory.class))
                .map(tags -> tags.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
                .orElse(1);
    }

    /** Reads raw samples where possible: {@code getRGB} applies a gamma curve to grey, and truncates 16 bits to 8. */
    private static GrayscaleImage convertToGrayscale(BufferedImage image, String path) throws IOException {
        ColorModel model = image.getColorModel();
        int colourSpaceType = model.getColorSpace().getType();
        boolean hasRawSamples = model instanceof ComponentColorModel
                && (colourSpaceType == ColorSpace.TYPE_GRAY || colourSpaceType == ColorSpace.TYPE_RGB);
        boolean isFloatingPoint =
                model.getTransferType() == DataBuffer.TYPE_FLOAT || model.getTransferType() == DataBuffer.TYPE_DOUBLE;
        double white = !hasRawSamples ? 255 : isFloatingPoint ? 1 : Math.scalb(1.0, model.getComponentSize(0)) - 1;
        int bandCount = hasRawSamples ? image.getRaster().getNumBands() : 3;
        int width = image.getWidth();
        char[] pixels = new char[width * image.getHeight()];
        double[] samples = new double[width * bandCount];
        for (int y = 0; y < image.getHeight(); y++) {
            readPixelRow(image, y, hasRawSamples, samples);
            for (int x = 0, index = 0; x < width; x++, index += bandCount) {
                double level = bandCount < 3
                        ? samples[index]
                        : (299 * samples[index] + 587 * samples[index + 1] + 114 * samples[index + 2]) / 1000;
                if (!(level >= 0 && level <= white)) {
                    throw new IOException("it has values outside 0 to " + (long) white);
                }
                pixels[y * width + x] = (char) Math.round(level * (GrayscaleImage.WHITE / white));
            }
        }
        return new GrayscaleImage(path, width, image.getHeight(), pixels);
    }

    private static void readPixelRow(BufferedImage image, int y, boolean hasRawSamples, double[] samples) {
        int width = image.getWidth();
        if (hasRawSamples) {
            image.getRaster().getPixels(0, y, width, 1, samples);
        } else {
            int[] colours = image.getRGB(0, y, width, 1, null, 0, width);
            Arrays.setAll(samples, index -> (colours[index / 3] >> (16 - index % 3 * 8)) & 255);
        }
    }
}
