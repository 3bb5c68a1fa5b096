package org.plastigrid.data.read;

import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A decoded image. Data sets store the pixels, so that a replay does not depend on the JDK's decoders.
 *
 * @param file the path relative to the image directory; empty in a stored data set, which has no file names
 * @param pixels in row-major order, from 0 for black to 65,535 for white
 */
public record GrayscaleImage(String file, int width, int height, char[] pixels) {
    /** A longer side is downscaled to this by {@link #limitSize}. */
    public static final int MAX_SIDE_LENGTH = 256;

    public static final int WHITE = Character.MAX_VALUE;

    /** The weights of the source pixels from {@code firstIndex} in one target pixel. */
    private record ResamplingWeights(int firstIndex, double[] weights) {
        /** A triangle filter two of the coarser pixels wide, as in Pillow's antialiased bilinear resizing. */
        static ResamplingWeights of(int index, int sourceLength, int targetLength) {
            double centre = (index + 0.5) * sourceLength / targetLength;
            double radius = Math.max(1, (double) sourceLength / targetLength);
            int first = Math.max(0, (int) (centre - radius + 0.5));
            double[] weights = new double[Math.min(sourceLength, (int) (centre + radius + 0.5)) - first];
            double sum = 0;
            for (int i = 0; i < weights.length; i++) {
                weights[i] = Math.max(0, 1 - Math.abs(first + i + 0.5 - centre) / radius);
                sum += weights[i];
            }
            for (int i = 0; i < weights.length; i++) {
                weights[i] /= sum;
            }
            return new ResamplingWeights(first, weights);
        }
    }

    /** Grey levels from 0 to 1 at another size, in row-major order. */
    public double[] resampleLevels(int newWidth, int newHeight) {
        ResamplingWeights[] horizontal = new ResamplingWeights[newWidth];
        Arrays.setAll(horizontal, x -> ResamplingWeights.of(x, width, newWidth));
        double[] levels = new double[newWidth * newHeight];
        double[] rowLevels = new double[width];
        for (int y = 0; y < newHeight; y++) {
            ResamplingWeights vertical = ResamplingWeights.of(y, height, newHeight);
            Arrays.fill(rowLevels, 0);
            for (int i = 0; i < vertical.weights.length; i++) {
                int start = (vertical.firstIndex + i) * width;
                double weight = vertical.weights[i];
                for (int x = 0; x < width; x++) {
                    rowLevels[x] += weight * pixels[start + x];
                }
            }
            for (int x = 0; x < newWidth; x++) {
                double sum = 0;
                for (int i = 0; i < horizontal[x].weights.length; i++) {
                    sum += horizontal[x].weights[i] * rowLevels[horizontal[x].firstIndex + i];
                }
                levels[y * newWidth + x] = sum / WHITE;
            }
        }
        return levels;
    }

    public double computeMeanLevel() {
        return CharBuffer.wrap(pixels).chars().average().orElseThrow() / WHITE;
    }

    /** Mirrors and rotates the image for an Exif {@code orientation} from 2 to 8. */
    public GrayscaleImage applyOrientation(int orientation) {
        if (orientation < 2 || orientation > 8) {
            return this;
        }
        boolean fromRight = List.of(2, 3, 7, 8).contains(orientation);
        boolean fromBottom = List.of(3, 4, 6, 7).contains(orientation);
        boolean transposed = orientation > 4;
        char[] oriented = new char[pixels.length];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                oriented[transposed ? x * height + y : y * width + x] =
                        pixels[(fromBottom ? height - 1 - y : y) * width + (fromRight ? width - 1 - x : x)];
            }
        }
        return new GrayscaleImage(file, transposed ? height : width, transposed ? width : height, oriented);
    }

    /** Downscales each side to at most {@link #MAX_SIDE_LENGTH}. */
    public GrayscaleImage limitSize() {
        if (width <= MAX_SIDE_LENGTH && height <= MAX_SIDE_LENGTH) {
            return this;
        }
        int newWidth = Math.min(width, MAX_SIDE_LENGTH);
        double[] levels = resampleLevels(newWidth, Math.min(height, MAX_SIDE_LENGTH));
        char[] rounded = new char[levels.length];
        for (int index = 0; index < rounded.length; index++) {
            rounded[index] = (char) Math.round(levels[index] * WHITE);
        }
        return new GrayscaleImage(file, newWidth, levels.length / newWidth, rounded);
    }
}
