package org.plastigrid.data.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;

/**
 * The decoded text of a file, with its first lines buffered for format detection. Rejects undecodable bytes, NUL
 * characters and overlong lines, with the line number.
 */
public final class ValidatingReader extends Reader {
    /**
     * A Unicode noncharacter. {@link CodingErrorAction#REPORT} would lose the position of the bytes, and a pipe cannot be
     * read again to find it.
     */
    private static final char UNDECODABLE = '\uffff';

    private static final int HEAD_LINE_COUNT = 200;
    private static final int MIN_HEAD_LINE_COUNT = 7;
    private static final int HEAD_LENGTH = 1 << 20;

    private final String location;
    private final Charset charset;
    private final Reader decoder;
    private final String buffered;
    private final String head;
    private int bufferedOffset;
    private boolean endReached;
    private long lineNumber = 1;
    private long position;
    private long lineStart;
    private long lastCarriageReturn = -2;
    private long blankRunStart;

    /** A byte-order mark overrides {@code encoding}. */
    ValidatingReader(InputStream bytes, String location, Charset encoding) throws IOException {
        this.location = location;
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
        decoder = new InputStreamReader(
                in,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        buffered = readFirstBlocks();
        head = endReached
                ? buffered
                : buffered.substring(0, Math.max(buffered.lastIndexOf('\n'), buffered.lastIndexOf('\r')) + 1);
    }

    private String readFirstBlocks() {
        StringBuilder text = new StringBuilder();
        char[] block = new char[1 << 13];
        while (!endReached && lineNumber <= (text.length() < HEAD_LENGTH ? HEAD_LINE_COUNT : MIN_HEAD_LINE_COUNT)) {
            text.append(block, 0, Math.max(0, decodeBlock(block, 0, block.length)));
        }
        return text.toString();
    }

    public String getLocation() {
        return location;
    }

    /** The first complete lines, without consuming them: 200 or more, unless they are very long. */
    public String getHead() {
        return head;
    }

    @Override
    public int read(char[] target, int offset, int length) {
        if (bufferedOffset == buffered.length()) {
            return decodeBlock(target, offset, length);
        }
        int count = Math.min(length, buffered.length() - bufferedOffset);
        buffered.getChars(bufferedOffset, bufferedOffset + count, target, offset);
        bufferedOffset += count;
        return count;
    }

    private int decodeBlock(char[] target, int offset, int length) {
        int count;
        try {
            count = decoder.read(target, offset, length);
        } catch (IOException e) {
            throw IoErrors.createReadError(location + ":" + lineNumber, e);
        }
        endReached = count < 0;
        for (int i = 0; i < count; i++) {
            char c = target[offset + i];
            if (c <= '\r' || c == UNDECODABLE) {
                handleSpecialCharacter(c, position + i);
            }
        }
        position += Math.max(0, count);
        if (!isBlank(target, offset, count)) {
            blankRunStart = position;
        }
        if (position - Math.min(lineStart, blankRunStart) > SizeLimits.MAX_LINE_LENGTH) {
            throw createError("a line, or a run of blank lines, has at most "
                    + SizeLimits.formatCount(SizeLimits.MAX_LINE_LENGTH)
                    + " characters; check that this is a table with a line for each row");
        }
        return count;
    }

    private static boolean isBlank(char[] text, int offset, int length) {
        for (int i = 0; i < length; i++) {
            if (text[offset + i] > ' ') {
                return false;
            }
        }
        return true;
    }

    private void handleSpecialCharacter(char c, long index) {
        switch (c) {
            case UNDECODABLE ->
                throw createError("is not " + charset
                        + " text; save it as UTF-8, or name its encoding, as in \"encoding: windows-1252\"");
            case '\0' ->
                throw createError("contains a NUL character, so it is not " + charset
                        + " text; save it as UTF-8, or name its encoding, as in \"encoding: UTF-16LE\"");
            case '\r' -> {
                lineNumber++;
                lineStart = index;
                lastCarriageReturn = index;
            }
            case '\n' -> {
                lineNumber += lastCarriageReturn == index - 1 ? 0 : 1;
                lineStart = index;
            }
            default -> {}
        }
    }

    private InputException createError(String problem) {
        return new InputException(location + ":" + lineNumber, problem);
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }
}
