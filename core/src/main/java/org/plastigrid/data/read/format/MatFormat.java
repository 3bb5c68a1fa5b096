package org.plastigrid.data.read.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Struct;

/** A level-5 MAT-file (MATLAB's {@code -v6} and {@code -v7}) with a table, or with inputs and targets. */
public final class MatFormat implements DataFormat {
    private static final String LEVEL_5 = "MATLAB 5.0 MAT-file";
    private static final String VERSION_7_3 = "MATLAB 7.3 MAT-file";
    private static final int MAX_LISTED_VARIABLES = 12;

    @Override
    public Precedence getPrecedence() {
        return Precedence.SIGNATURE;
    }

    @Override
    public List<String> getNames() {
        return List.of("mat");
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return file.getPrefix().startsWith(LEVEL_5) || file.getPrefix().startsWith(VERSION_7_3);
    }

    @Override
    public boolean supportsTranspose() {
        return true;
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        String location = file.getLocation();
        if (!file.getPrefix().startsWith(LEVEL_5)) {
            throw new InputException(
                    location,
                    (file.getPrefix().startsWith(VERSION_7_3)
                                    ? "is a version 7.3 MAT-file (HDF5), which is not supported"
                                    : "is not a level-5 MAT-file")
                            + "; in MATLAB or Octave, save it with the option -v7");
        }
        List<MatVariable> variables = readVariables(file);
        Optional<List<String>> names = file.getOptions().variables();
        List<MatVariable> selected = names.isPresent()
                ? findVariables(variables, names.get(), location)
                : inferVariables(variables, location);
        selected.forEach(MatVariable::checkSupported);
        return selected.size() == 1
                ? MatCursor.ofTable(selected.getFirst(), file)
                : MatCursor.ofInputsAndTargets(selected.getFirst(), selected.getLast(), file);
    }

    private static List<MatVariable> readVariables(DataFile file) {
        try (InputStream in = file.getStream()) {
            MatFile content = new BoundedMatReader(in, file).readMat();
            List<MatVariable> variables = new ArrayList<>();
            for (MatFile.Entry entry : content.getEntries()) {
                collectVariables(file.getLocation(), entry.getName(), entry.getValue(), variables);
            }
            return variables;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // The library recurses into nested arrays with no depth limit.
            throw IoErrors.createParseError(
                    file.getLocation(),
                    "cannot be read as a MAT-file (" + IoErrors.describeParseFailure(e) + "); save or copy it again",
                    e);
        }
    }

    /** The fields of a scalar struct are variables named {@code struct.field}. */
    private static void collectVariables(String file, String name, Array array, List<MatVariable> variables) {
        if (array instanceof Struct struct && struct.getNumElements() == 1) {
            for (String field : struct.getFieldNames()) {
                collectVariables(file, name + "." + field, struct.get(field), variables);
            }
        } else {
            variables.add(MatVariable.of(file, name, array));
        }
    }

    private static List<MatVariable> findVariables(List<MatVariable> variables, List<String> names, String file) {
        if (names.isEmpty() || names.size() > 2 || names.stream().distinct().count() < names.size()) {
            throw new InputException(
                    file, "data.variables is " + names + "; name one table, or two variables as [INPUTS, TARGETS]");
        }
        return names.stream()
                .map(name -> variables.stream()
                        .filter(variable -> variable.getName().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                file,
                                "has no variable \"" + name + "\", which data.variables names; it holds "
                                        + describeVariables(variables))))
                .toList();
    }

    /** The only data variable; or of two, the inputs and then the one that has the shape of targets. */
    private static List<MatVariable> inferVariables(List<MatVariable> variables, String file) {
        List<MatVariable> candidates =
                variables.stream().filter(MatVariable::isData).toList();
        if (candidates.isEmpty()) {
            throw new InputException(
                    file, "has no matrix to read as a table; it holds " + describeVariables(variables));
        }
        if (candidates.size() == 1) {
            return candidates;
        }
        if (candidates.size() == 2) {
            candidates.forEach(MatVariable::checkSupported);
            for (List<MatVariable> pair : List.of(candidates, candidates.reversed())) {
                MatVariable inputs = pair.getFirst();
                MatVariable targets = pair.getLast();
                if (targets.hasTargetShape() && !inputs.hasTargetShape() && !targets.mayDescribeFieldsOf(inputs)) {
                    return pair;
                }
            }
        }
        throw new InputException(
                file,
                "holds " + describeVariables(candidates)
                        + "; set \"variables: [INPUTS, TARGETS]\" or \"variables: TABLE\" under data");
    }

    private static String describeVariables(List<MatVariable> variables) {
        return variables.isEmpty()
                ? "no variables"
                : variables.stream()
                        .limit(MAX_LISTED_VARIABLES)
                        .map(MatVariable::toString)
                        .collect(Collectors.joining(", ", "", variables.size() > MAX_LISTED_VARIABLES ? ", ..." : ""));
    }
}
