package org.plastigrid.data.load;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.ValueType;

/** One entry under {@code data}, validated as far as is possible without opening a file. */
public final class DataSpec {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "name",
                            "path",
                            "test",
                            "download",
                            "target",
                            "task",
                            "positive",
                            "ignore",
                            "keep",
                            "categorical",
                            "drop_incomplete",
                            "evaluation"),
                    ReadOptions.KEYS.stream())
            .toList();

    private final ConfigNode node;
    private final ConfigNode path;
    private final String name;
    private final Optional<Task> task;
    private final boolean dropIncomplete;
    private final ReadOptions readOptions;

    private DataSpec(ConfigNode node) {
        this.node = node.requireKeysIn(KEYS);
        path = node.find("path")
                .orElseThrow(() -> node.createError("data has no path; add a line such as \"path: table.csv\""));
        String file = path.getText();
        name = node.find("name").map(ConfigNode::getText).orElseGet(() -> getFileStem(file));
        task = node.find("task")
                .map(value -> value.parseAs(ValueType.ofEnum("task", List.of(Task.CLASSIFICATION, Task.REGRESSION))));
        dropIncomplete = node.find("drop_incomplete")
                .map(value -> value.parseAs(ValueType.ofBoolean()))
                .orElse(false);
        readOptions = ReadOptions.from(node);
        for (String key : List.of("test", "download", "target", "positive")) {
            node.find(key).ifPresent(value -> value.parseAs(ValueType.of(String.class, "text", Optional::of)));
        }
        if (isUnlabelled() && task.isPresent()) {
            throw createError("task", "data.task needs a target, but target is none; remove one");
        }
    }

    public static DataSpec from(ConfigNode node) {
        return new DataSpec(node);
    }

    /** The file's name without its extension, unless {@code data.name} is set. */
    public String getName() {
        return name;
    }

    /** The file and line at which the entry starts. */
    public String getLocation() {
        return node.getLocation();
    }

    public ReadOptions getReadOptions() {
        return readOptions;
    }

    ConfigNode getPath() {
        return path;
    }

    Optional<Task> getTask() {
        return task;
    }

    boolean dropsIncompleteRows() {
        return dropIncomplete;
    }

    boolean isUnlabelled() {
        return find("target")
                .filter(value -> value.getText().equalsIgnoreCase("none"))
                .isPresent();
    }

    Optional<ConfigNode> find(String key) {
        return node.find(key);
    }

    /** An error at the location of {@code key}, which must be present. */
    InputException createError(String key, String message) {
        return find(key).orElseThrow().createError(message);
    }

    /** The values of a key that takes a scalar or a list. */
    List<ConfigNode> getListedValues(String key) {
        return find(key).map(ConfigNode::getItems).orElse(List.of());
    }

    private static String getFileStem(String path) {
        String file = path.replaceAll("[/\\\\]+$", "");
        file = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        return file.replaceFirst("(?i)(?<=.)\\.(gz|zip)$", "").replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
