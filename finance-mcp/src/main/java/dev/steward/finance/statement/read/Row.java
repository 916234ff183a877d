package dev.steward.finance.statement.read;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One transaction, as its file tells it. A reader fills in what its format has. */
public final class Row {
    public enum Flow {
        OUT,
        /** Received, other than a refund. */
        IN,
        REFUND,
        /** A wallet's move between the owner's own pockets, or a repayment on a card's statement. */
        NEUTRAL,
        SKIPPED
    }

    public enum Skip {
        PENDING,
        NOT_PAID,
        ZERO,
        BALANCE,
        HOLD,
        UNREADABLE
    }

    /** An amount in the currency that it was paid in. */
    public record Paid(BigDecimal amount, Currency currency) {}

    /** Of a table; of another format, the transaction's number. */
    public final int line;

    public @Nullable LocalDate date;

    /** To the minute, since a spreadsheet drops the seconds. */
    public String time = "";

    /** Never negative. */
    public BigDecimal amount = BigDecimal.ZERO;

    /** Null where the file does not say. */
    public @Nullable Currency currency;

    public Flow flow = Flow.SKIPPED;
    public @Nullable Skip skip;
    public String party = "";
    public String detail = "";

    /** The file's own type or category for it. */
    public String label = "";

    /** What a wallet paid it with. */
    public String method = "";

    /** The merchant's number, which a refund shares with its purchase. */
    public String order = "";

    /** The part of a transfer's amount that was a cost. */
    public BigDecimal fee = BigDecimal.ZERO;

    public @Nullable Paid original;

    /** The cells of a row that Steward exported, by column. */
    public Map<String, String> exported = Map.of();

    Row(int line) {
        this.line = line;
    }

    /** For the formats whose sign says all. */
    Row signed(BigDecimal signed) {
        amount = signed.abs();
        flow = signed.signum() < 0 ? Flow.OUT : Flow.IN;
        return signed.signum() == 0 ? skipped(Skip.ZERO) : this;
    }

    Row skipped(Skip why) {
        flow = Flow.SKIPPED;
        skip = why;
        return this;
    }

    public String words() {
        return party + " | " + detail + " | " + label;
    }
}
