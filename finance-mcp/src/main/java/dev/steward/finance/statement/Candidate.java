package dev.steward.finance.statement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bulk.Link.Channel;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.statement.read.Cue;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.policy.json.Json;
import dev.steward.policy.tool.Arguments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row on its way into the ledger, and what becomes of it. */
final class Candidate {
    enum Fate {
        NEW,
        REFUND,
        TRANSFER,
        /** An entry that was typed, or came from another account's statement, stands for it. */
        MATCHED,
        /** It may be an entry that is there. The owner is asked. */
        DOUBTFUL,
        ALREADY_IMPORTED,
        SKIPPED
    }

    /** Among all the rows of the file, from 1. */
    final int number;

    final Row row;
    final UUID key;
    final UUID source;
    final Statement.Holder holder;
    final Currency currency;
    final String words;
    final Kind kind;
    final String name;
    Fate fate;

    /** The entry that stands for it, or may. */
    @Nullable
    Entry twin;

    @Nullable
    String category;

    Candidate(int number, Row row, UUID key, UUID source, Statement.Holder holder, Currency unstated) {
        this.number = number;
        this.row = row;
        this.key = key;
        this.source = source;
        this.holder = holder;
        this.currency = requireNonNullElse(row.currency, unstated);
        this.words = Cue.fold(row.words());
        this.kind = kind();
        this.name = name();
        this.fate = reason() != null ? Fate.SKIPPED : asNew();
    }

    Fate asNew() {
        return kind.isReturn() ? Fate.REFUND : kind == Kind.TRANSFER ? Fate.TRANSFER : Fate.NEW;
    }

    /** A file's class goes by sign alone where it must. The ledger also asks what the money was for. */
    private Kind kind() {
        if (holder == Statement.Holder.STEWARD && row.skip == null) {
            return Json.constant(Kind.class, row.exported.getOrDefault("kind", ""));
        }
        boolean banked = holder != Statement.Holder.WALLET;
        return switch (row.flow) {
            case OUT, SKIPPED -> banked && Cue.OWN_MONEY.isInFolded(words) ? Kind.TRANSFER : Kind.EXPENSE;
            case REFUND -> Kind.REFUND;
            case NEUTRAL -> !banked && Cue.EARNING.isIn(row.detail) ? Kind.INCOME : Kind.TRANSFER;
            case IN -> {
                if (!banked || Cue.EARNING.isInFolded(words)) {
                    yield Kind.INCOME;
                }
                boolean card = holder == Statement.Holder.CARD;
                if (Cue.OWN_MONEY.isInFolded(words)
                        || (card && (Cue.REPAYMENT.isInFolded(words) || words.contains("payment")))) {
                    yield Kind.TRANSFER;
                }
                yield card || Cue.REFUND.isInFolded(words) ? Kind.REFUND : Kind.INCOME;
            }
        };
    }

    /** The merchant, where the file names one, so that its entries can be sorted together. */
    private String name() {
        boolean masked = row.party.contains("**") && !row.detail.isEmpty();
        String chosen = Stream.of(
                        masked || Cue.NOBODY.isIn(row.party) ? "" : row.party, row.detail, row.label, row.party)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("?");
        String bare = chosen.replaceFirst("^(退款-|[（(](消费|退款)[）)]|(SALES|RETURN): |((支付宝|财付通)(外部商户)?-|消费-)+)(?=.)", "");
        return Arguments.plain(bare.substring(0, Math.min(bare.length(), 200))).replaceAll(" {2,}", " ");
    }

    Row.@Nullable Skip reason() {
        boolean hold = row.flow == Row.Flow.NEUTRAL && holder == Statement.Holder.WALLET && Cue.HOLD.isInFolded(words);
        return hold ? Row.Skip.HOLD : row.skip;
    }

    LocalDate date() {
        return requireNonNull(row.date);
    }

    /** A withdrawal's fee is an entry of its own. */
    BigDecimal amount() {
        return row.amount.subtract(row.fee);
    }

    /** Still to become an entry. */
    boolean isOpen() {
        return fate == Fate.NEW || fate == Fate.REFUND || fate == Fate.TRANSFER;
    }

    Channel channel() {
        if (holder == Statement.Holder.WALLET) {
            // The oldest layout does not say what paid.
            boolean card =
                    row.method.isEmpty() || row.method.startsWith("已支出") || Cue.CARD.isIn(row.method + row.label);
            return card ? Channel.WALLET_BY_CARD : Channel.WALLET_BALANCE;
        }
        return Cue.WALLET.isInFolded(words) ? Channel.BANK_VIA_WALLET : Channel.BANK;
    }
}
