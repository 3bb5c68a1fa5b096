package org.plastigrid.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.preprocess.features.GaborExtractor;

/** Images per second through the default Gabor bank on one thread, from decoded pixels. Argument: the image size. */
public final class GaborThroughputBenchmark {
    private static final int IMAGE_COUNT = 256;
    private static final double DURATION_SECONDS = 2;

    private GaborThroughputBenchmark() {}

    public static void main(String[] arguments) {
        int imageSize = Integer.parseInt(arguments[0]);
        Random random = new Random(1);
        List<GrayscaleImage> images = new ArrayList<>();
        while (images.size() < IMAGE_COUNT) {
            char[] grayLevels = new char[imageSize * imageSize];
            for (int index = 0; index < grayLevels.length; index++) {
                grayLevels[index] = (char) random.nextInt();
            }
            images.add(new GrayscaleImage("", imageSize, imageSize, grayLevels));
        }
        Table table = new Table(IMAGE_COUNT, List.of(new Column.Images("image", images)));
        GaborExtractor extractor = new GaborExtractor(4, 6, 0.4, true, imageSize);
        measureImagesPerSecond(extractor, table);
        System.out.println(Math.round(measureImagesPerSecond(extractor, table)));
    }

    private static double measureImagesPerSecond(GaborExtractor extractor, Table table) {
        long startNanos = System.nanoTime();
        long imageCount = 0;
        while (System.nanoTime() - startNanos < DURATION_SECONDS * 1e9) {
            imageCount += extractor.extractFeatures(table, 0, table.rows()).length;
        }
        return imageCount / ((System.nanoTime() - startNanos) * 1e-9);
    }
}
