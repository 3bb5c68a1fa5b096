package org.plastigrid.input;

import java.io.EOFException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** The messages for I/O and parser failures, without Java class names. */
public final class IoErrors {
    private static final String TRUNCATED = "the file is truncated";

    /** Hadoop puts the class of a remote failure into the message. */
    private static final Pattern EXCEPTION_NAME = Pattern.compile("\\b(\\w+\\.)+[A-Z][\\w$]*(Exception|Error)\\b:? ?");

    private static final Pattern PARSER_STATE =
            Pattern.compile("\\w(Exception|Error)\\b|\\b(java|javax|org|com)\\.\\w+\\.|out of bounds");

    private IoErrors() {}

    /** The message of {@code failure}, with the reason that some exceptions carry only in their type. */
    public static String describe(Throwable failure) {
        if (failure.getMessage() == null) {
            return getReason(failure);
        }
        String message = EXCEPTION_NAME.matcher(failure.getMessage()).replaceAll("");
        return failure instanceof FileSystemException fileFailure && fileFailure.getReason() == null
                ? message + ": " + getReason(failure)
                : message;
    }

    /** The error for an input file that cannot be opened or read, with a hint if the root cause suggests one. */
    public static InputException createReadError(String location, Throwable cause) {
        Throwable root = getRootCause(cause);
        String problem = switch (root) {
            case AccessDeniedException _ -> getReason(root) + "; check its permissions";
            case NoSuchFileException _ -> getReason(root) + "; check the path";
            case UnknownHostException _ -> "unknown host " + root.getMessage() + "; check the path";
            case EOFException _ -> TRUNCATED + "; copy or download it again";
            case ZipException _ -> "its compressed data is corrupt; copy or download it again";
            default -> describe(root);
        };
        return new InputException(location, "cannot be read: " + problem, cause);
    }

    /**
     * The error for a file that a library failed to parse. Libraries wrap what their callbacks and the JVM throw, so an
     * {@link InputException} among the causes is returned unchanged.
     *
     * @throws OutOfMemoryError if one is among the causes, since it does not show that the file is corrupt
     */
    public static InputException createParseError(String location, String problem, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError outOfMemory) {
                throw outOfMemory;
            }
            if (cause instanceof InputException inputError) {
                return inputError;
            }
        }
        return new InputException(location, problem, failure);
    }

    /** The first line of the root cause's message, unless it describes the parser's state instead of the file. */
    public static String describeParseFailure(Throwable failure) {
        Throwable root = getRootCause(failure);
        if (root instanceof EOFException) {
            return TRUNCATED;
        }
        String message = root.getMessage();
        return message == null
                        || message.isBlank()
                        || root instanceof NullPointerException
                        || PARSER_STATE.matcher(message).find()
                ? "the file is corrupt"
                : message.strip().lines().findFirst().orElseThrow();
    }

    private static String getReason(Throwable failure) {
        return switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file or directory";
            case FileAlreadyExistsException _ -> "file exists";
            case NotDirectoryException _ -> "not a directory";
            default -> "I/O error";
        };
    }

    private static Throwable getRootCause(Throwable failure) {
        return failure.getCause() == null ? failure : getRootCause(failure.getCause());
    }
}
