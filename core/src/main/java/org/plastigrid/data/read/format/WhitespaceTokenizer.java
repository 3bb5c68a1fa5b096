package org.plastigrid.data.read.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Splits each line at runs of spaces. */
final class WhitespaceTokenizer implements RecordSource {
    /** The quotes, separators and comments of a format. */
    enum Syntax {
        /** Double quotes, as R writes them. */
        TABLE("\""),
        /** Commas and braces separate too, and {@code %} starts a comment. */
        ARFF("'\""),
        /** A token that starts with {@code #} starts a comment. */
        LIBSVM(""),
        /** {@code #} starts a comment in column 1 only, and is a label anywhere else. */
        SOM_PAK("");

        private final String quotes;

        Syntax(String quotes) {
            this.quotes = quotes;
        }
    }

    private final BufferedReader reader;
    private final String file;
    private final Syntax syntax;
    private final RecordBuffer buffer = new RecordBuffer();
    private String rawLine = "";
    private long lineNumber;
    private int commentField = -1;
    private boolean braceSeen;

    WhitespaceTokenizer(Reader text, String file, Syntax syntax) {
        reader = new BufferedReader(text, 1 << 16);
        this.file = file;
        this.syntax = syntax;
    }

    /** Tokenizes the head of {@code text} without consuming it. */
    static WhitespaceTokenizer ofHead(ValidatingReader text, Syntax syntax) {
        return new WhitespaceTokenizer(new StringReader(text.getHead()), text.getLocation(), syntax);
    }

    @Override
    public @Nullable RecordBuffer next() throws IOException {
        int skippedCount = 0;
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            SizeLimits.checkSkippedRowCount(skippedCount++, file, lineNumber);
            rawLine = text;
            buffer.reset(++lineNumber);
            rawLine = text.substring(0, splitLine(text.toCharArray()));
            if (!buffer.isBlank() || isBraced()) {
                return buffer;
            }
        }
        return null;
    }

    /** In ARFF, lets {@code %} start a comment inside the token at this index too, unless a brace precedes it. */
    void setCommentField(int index) {
        commentField = index;
    }

    /** The last line as it was written, without its comment. */
    String getRawLine() {
        return rawLine;
    }

    /** Whether the last ARFF line has an opening brace outside quotes and comments. */
    boolean hasBrace() {
        return braceSeen;
    }

    /** Whether the last line is a sparse ARFF row. */
    boolean isBraced() {
        return syntax == Syntax.ARFF && rawLine.stripLeading().startsWith("{");
    }

    String getLocation() {
        return file + ":" + Math.max(1, lineNumber);
    }

    InputException createError(String problem) {
        return new InputException(getLocation(), problem);
    }

    /** Adds the tokens, and returns the index at which a comment starts or the line ends. */
    private int splitLine(char[] text) {
        int index = 0;
        braceSeen = false;
        while (index < text.length && !startsComment(text[index], index)) {
            if (isSeparator(text[index])) {
                braceSeen |= text[index] == '{';
                index++;
            } else if (text[index] <= '\'' && syntax.quotes.indexOf(text[index]) >= 0) {
                index = addQuotedToken(text, index);
            } else {
                int start = index;
                boolean endsAtComment = syntax == Syntax.ARFF
                        && !braceSeen
                        && (buffer.getFieldCount() == commentField
                                || (buffer.getFieldCount() == 0 && text[index] == '@'));
                while (index < text.length && !isSeparator(text[index]) && !(endsAtComment && text[index] == '%')) {
                    index++;
                }
                buffer.addField(text, start, index);
            }
        }
        return index;
    }

    private boolean isSeparator(char c) {
        return c <= ' ' || c == '\u00a0' || (syntax == Syntax.ARFF && (c == ',' || c == '{' || c == '}'));
    }

    private boolean startsComment(char c, int index) {
        return switch (syntax) {
            case TABLE -> false;
            case ARFF -> c == '%';
            case LIBSVM -> c == '#';
            case SOM_PAK -> c == '#' && index == 0;
        };
    }

    /** Adds the token whose quote opens here, and returns the index after it. A backslash or a second quote escapes. */
    private int addQuotedToken(char[] text, int opening) {
        char quote = text[opening];
        int end = opening;
        for (int index = opening + 1; index < text.length; index++) {
            boolean hasNext = index + 1 < text.length;
            if (hasNext && (text[index] == '\\' || (text[index] == quote && text[index + 1] == quote))) {
                index++;
            } else if (text[index] == quote) {
                buffer.addField(text, opening, end);
                return index + 1;
            }
            text[end++] = text[index];
        }
        throw createError("a quote opens on this line and is never closed; close it, or remove it");
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
