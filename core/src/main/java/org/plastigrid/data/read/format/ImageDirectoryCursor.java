package org.plastigrid.data.read.format;

import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.FileSchema.ColumnHeader;
import org.plastigrid.data.read.FileSchema.DeclaredType;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** A directory of images, or a single image, with one row for each: the image, and its subdirectory as the class. */
final class ImageDirectoryCursor implements RowCursor {
    /** Ends the recursion on a symbolic link to a parent directory. */
    private static final int MAX_DEPTH = 8;

    private static final Pattern IMAGE_NAME = Pattern.compile("(?is).*\\.(png|jpe?g|jfif|tiff?|bmp|gif)");
    private static final Pattern UNSUPPORTED_IMAGE_NAME =
            Pattern.compile("(?is).*\\.(webp|hei[cf]|avif|jp2|p[bgp]m|dcm)");
    private static final Pattern HIDDEN_NAME = Pattern.compile("(?is)\\..*|__MACOSX|@eaDir|Thumbs\\.db|desktop\\.ini");
    private static final Pattern TABLE_PART_PATH = Pattern.compile("(?s:.*)\\.parquet|part-\\d{5}.*");
    private static final Pattern TRAINING_SPLIT = Pattern.compile("(?i)(.*[^a-z])?train(ing)?(set|data)?([^a-z].*)?");
    private static final Pattern TEST_SPLIT =
            Pattern.compile("(?i)(.*[^a-z])?(test(ing)?|val(id(ation)?)?|eval(uation)?|dev)(set|data)?([^a-z].*)?");

    /** @param path relative to the root directory */
    private record Entry(Source file, String path) {
        String getLabel() {
            return path.substring(0, Math.max(0, path.indexOf('/')));
        }
    }

    private final DataFile root;
    private final List<Entry> entries = new ArrayList<>();
    private final List<String> otherPaths = new ArrayList<>();
    private int rowIndex = -1;

    /** Lists the images, but decodes none. */
    ImageDirectoryCursor(DataFile root) throws IOException {
        this.root = root;
        Source source = root.getSource();
        if (root.isDirectory()) {
            collectEntries(source, "", 0);
        } else if (IMAGE_NAME.matcher(source.getName()).matches()) {
            entries.add(new Entry(source, source.getName()));
        }
        // Some file systems decompose accents, which must not change the order of the rows.
        entries.sort(Comparator.comparing(Entry::path));
    }

    /** Whether there are images, and no Parquet files or part files of a table. */
    boolean isImageData() {
        return !entries.isEmpty() && otherPaths.stream().noneMatch(TABLE_PART_PATH.asMatchPredicate());
    }

    private void collectEntries(Source directory, String pathPrefix, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new InputException(
                    directory.getLocation(),
                    "is nested more than " + MAX_DEPTH + " directories deep; check for a link to a parent directory");
        }
        for (Source child : root.listChildren(directory)) {
            String name = child.getName();
            if (HIDDEN_NAME.matcher(name).matches()) {
                continue;
            }
            String path = pathPrefix + Normalizer.normalize(name, Normalizer.Form.NFC);
            if (IMAGE_NAME.matcher(name).matches()) {
                entries.add(new Entry(child, path));
            } else if (child.isDirectory()) {
                collectEntries(child, path + "/", depth + 1);
            } else if (UNSUPPORTED_IMAGE_NAME.matcher(name).matches()) {
                throw new InputException(
                        child.getLocation(), "is an image in an unsupported format; save it as PNG, JPEG, TIFF or BMP");
            } else {
                otherPaths.add(path);
            }
        }
    }

    @Override
    public FileSchema getSchema() {
        boolean labelled = entries.stream().anyMatch(entry -> !entry.getLabel().isEmpty());
        ColumnHeader image = new ColumnHeader("image", DeclaredType.IMAGES);
        return new FileSchema(
                labelled ? "images, whose subdirectories are their classes" : "images without classes",
                labelled ? List.of(image, new ColumnHeader("class", DeclaredType.CATEGORICAL)) : List.of(image),
                true,
                labelled ? 1 : -1,
                FileSchema.RowStructure.LABELLED,
                otherPaths.isEmpty()
                        ? List.of()
                        : List.of("skipped " + otherPaths.size() + " file(s) without an image extension, such as "
                                + otherPaths.getFirst()));
    }

    @Override
    public boolean next() {
        return ++rowIndex < entries.size();
    }

    @Override
    public double getNumber(int column) {
        return Double.NaN;
    }

    @Override
    public String getText(int column) {
        if (column == 0) {
            return entries.get(rowIndex).path();
        }
        // Checked only when the classes are read: prediction and unlabelled studies may use every split.
        if (rowIndex == 0) {
            checkNotSplitDirectories();
        }
        return entries.get(rowIndex).getLabel().strip();
    }

    private void checkNotSplitDirectories() {
        List<String> names = entries.stream().map(Entry::getLabel).distinct().toList();
        Optional<String> training =
                names.stream().filter(TRAINING_SPLIT.asMatchPredicate()).findFirst();
        Optional<String> test = names.stream()
                .filter(TEST_SPLIT
                        .asMatchPredicate()
                        .and(TRAINING_SPLIT.asMatchPredicate().negate()))
                .findFirst();
        if (training.isPresent() && test.isPresent()) {
            throw new InputException(
                    root.getLocation(),
                    "the subdirectories \"%1$s\" and \"%2$s\" are splits, not classes; set path to %3$s/%1$s and test to %3$s/%2$s, each with a subdirectory for each class"
                            .formatted(
                                    training.get(), test.get(), root.getSource().getName()));
        }
    }

    @Override
    public @Nullable GrayscaleImage getImage(int column) {
        Entry entry = entries.get(rowIndex);
        return column == 0 ? ImageDecoder.readImage(entry.file(), entry.path(), root.getMemoryBudget()) : null;
    }

    @Override
    public String getLocation() {
        return rowIndex >= 0 && rowIndex < entries.size()
                ? entries.get(rowIndex).file().getLocation()
                : root.getLocation();
    }

    @Override
    public void close() {}
}
