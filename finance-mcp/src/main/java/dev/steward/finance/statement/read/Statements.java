package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.CharsetDetector;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.lingala.zip4j.exception.ZipException;
import net.lingala.zip4j.io.inputstream.ZipInputStream;
import net.lingala.zip4j.model.LocalFileHeader;

/** Tells a file's format by its content, and never by its name. */
public final class Statements {
    public static final int MOST_BYTES = 32 * 1024 * 1024;

    /** A sheet's markup is several times its text, and is read as a stream. */
    private static final long MOST_UNPACKED_BYTES = 4L * MOST_BYTES;

    private static final int MOST_PARTS = 200;
    private static final Pattern MT940 = Pattern.compile("(?ms)^:20:.*^:6[01][FM]?:");
    private static final Pattern MARKUP = Pattern.compile("(?i)<OFX[\\s>]|<(\\w+:)?BkToCstmr|<!ENTITY");
    private static final Pattern QIF = Pattern.compile("(?im)^\\W?!(type|account|option)");

    private Statements() {}

    /** @throws Ask where the file can be read in more than one way */
    public static List<Statement> read(byte[] bytes, Reading reading) {
        List<Statement> statements;
        try {
            statements = read(bytes, reading, true).stream()
                    .filter(statement -> !statement.rows().isEmpty())
                    .toList();
        } catch (Ask | Refusal e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Each library has exceptions of its own for a damaged file.
            System.getLogger(Statements.class.getName()).log(System.Logger.Level.DEBUG, "A file could not be read", e);
            throw STATEMENT.refusal("unreadable_file.damaged");
        }
        if (statements.isEmpty()) {
            throw STATEMENT.refusal("unreadable_file.no_rows");
        }
        if (statements.stream().mapToInt(statement -> statement.rows().size()).sum() > Reading.MOST_ROWS) {
            throw STATEMENT.refusal("file_too_large.rows", Reading.MOST_ROWS);
        }
        return statements;
    }

    private static List<Statement> read(byte[] bytes, Reading reading, boolean mayBeArchive) throws IOException {
        String magic = new String(bytes, 0, Math.min(bytes.length, 1024), ISO_8859_1);
        if (magic.startsWith("PK\3\4")) {
            return readZip(bytes, reading, mayBeArchive);
        }
        if (magic.startsWith("\u00D0\u00CF\u0011\u00E0")) {
            return tables(Grids.ofXls(bytes), reading);
        }
        if (magic.contains("%PDF-")) {
            return tables(List.of(PrintedTable.read(bytes, reading)), reading);
        }
        String text = requireNonNullElse(new CharsetDetector().getString(bytes, null), "")
                .replace("\uFEFF", "");
        String top = text.substring(0, Math.min(text.length(), 4_096));
        if (MARKUP.matcher(top).find()) {
            return Markup.read(text, reading);
        }
        if (MT940.matcher(top).find()) {
            return Mt940.read(text, reading);
        }
        if (QIF.matcher(top).find()) {
            return List.of(Qif.read(text, reading));
        }
        return tables(
                List.of(
                        top.stripLeading().startsWith("<")
                                ? Grids.ofHtml(text)
                                : Grids.ofCsv(text, reading.profiles())),
                reading);
    }

    private static List<Statement> tables(List<List<Line>> grids, Reading reading) {
        return grids.stream()
                .flatMap(lines -> Table.read(lines, reading).stream())
                .toList();
    }

    /** Sizes are counted as the parts are unpacked, since those that an archive states may be lies. A workbook is one too. */
    private static List<Statement> readZip(byte[] bytes, Reading reading, boolean mayBeArchive) throws IOException {
        List<byte[]> parts = new ArrayList<>();
        boolean workbook = false;
        long unpacked = 0;
        long held = 0;
        try (var zip = new ZipInputStream(
                new ByteArrayInputStream(bytes), reading.password().toCharArray())) {
            int count = 0;
            for (LocalFileHeader part; (part = zip.getNextEntry()) != null; ) {
                String name = part.getFileName();
                workbook |= name.startsWith("xl/");
                var content = new ByteArrayOutputStream();
                boolean streamed = name.startsWith("xl/worksheets/");
                byte[] buffer = new byte[64 * 1024];
                for (int length; (length = zip.read(buffer)) >= 0; ) {
                    unpacked += length;
                    content.write(buffer, 0, streamed ? 0 : length);
                    if (unpacked > MOST_UNPACKED_BYTES || held + content.size() > MOST_BYTES) {
                        throw STATEMENT.refusal("file_too_large.unpacked", MOST_BYTES >> 20);
                    }
                }
                if (++count > MOST_PARTS) {
                    throw STATEMENT.refusal("file_too_large.parts", MOST_PARTS);
                }
                held += content.size();
                if (!name.matches("(.*/)?(\\.|__MACOSX).*")) {
                    parts.add(content.toByteArray());
                }
            }
        } catch (ZipException e) {
            boolean locked = bytes.length > 6 && (bytes[6] & 1) == 1;
            if (locked || e.getType() == ZipException.Type.WRONG_PASSWORD) {
                throw reading.askForPassword();
            }
            throw e;
        }
        if (workbook) {
            return tables(Grids.ofXlsx(bytes), reading);
        }
        List<Statement> statements = new ArrayList<>();
        for (byte[] part : mayBeArchive ? parts : List.<byte[]>of()) {
            statements.addAll(read(part, reading, false));
        }
        return statements;
    }
}
