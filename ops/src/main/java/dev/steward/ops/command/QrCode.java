package dev.steward.ops.command;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import dev.steward.ops.client.Failure;
import java.util.Map;

final class QrCode {
    private static final String BLACK_ON_WHITE = "\033[30;107m";
    private static final String RESET = "\033[0m";

    private QrCode() {}

    /** Two rows to a line, in colours of its own, since a camera cannot read one that a dark theme has inverted. */
    static String of(String text) {
        try {
            BitMatrix code =
                    new QRCodeWriter().encode(text, BarcodeFormat.QR_CODE, 0, 0, Map.of(EncodeHintType.MARGIN, 2));
            var drawing = new StringBuilder();
            for (int y = 0; y < code.getHeight(); y += 2) {
                drawing.append(BLACK_ON_WHITE);
                for (int x = 0; x < code.getWidth(); x++) {
                    drawing.append(" ▀▄█"
                            .charAt((code.get(x, y) ? 1 : 0)
                                    + (y + 1 < code.getHeight() && code.get(x, y + 1) ? 2 : 0)));
                }
                drawing.append(RESET).append('\n');
            }
            return drawing.toString();
        } catch (WriterException e) {
            throw new Failure("The address is too long for a QR code.");
        }
    }
}
