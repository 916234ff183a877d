package dev.steward.testkit.feishu;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Feishu's documentation leaves open. Each switch starts at its first, kindest value and may change at any time. */
public final class Modes {
    volatile Replay replay = Replay.ORIGINAL_RECORD;
    volatile TokenMemory tokenMemory = TokenMemory.FOREVER;
    volatile ChangedReplay changedReplay = ChangedReplay.TOKEN_CONFLICT;
    volatile RejectedToken rejectedToken = RejectedToken.REUSABLE;
    volatile ReplayAfterDeletion replayAfterDeletion = ReplayAfterDeletion.REPEATED_SUBMISSION;
    volatile UncertainWrite uncertainWrite = UncertainWrite.NOT_WRITTEN;
    volatile Visibility visibility = Visibility.IMMEDIATE;
    volatile EmptyResult emptyResult = EmptyResult.EMPTY_ARRAY;
    volatile Paging paging = Paging.STABLE;
    volatile TextMatch textMatch = TextMatch.EXACT;
    volatile DateGreater dateGreater = DateGreater.AFTER_THAT_DAY;
    volatile ComputedValues computedValues = ComputedValues.CURRENT;
    volatile ReadOnlyWrite readOnlyWrite = ReadOnlyWrite.ERROR;
    volatile StoredValues storedValues = StoredValues.EXACT;
    volatile BatchOrder batchOrder = BatchOrder.AS_SENT;
    volatile ExpiredTokenStatus expiredTokenStatus = ExpiredTokenStatus.HTTP_400;
    volatile Duration lateCommitDelay = Duration.ofSeconds(30);

    Modes() {}

    public Modes replay(Replay mode) {
        replay = mode;
        return this;
    }

    public Modes tokenMemory(TokenMemory mode) {
        tokenMemory = mode;
        return this;
    }

    public Modes changedReplay(ChangedReplay mode) {
        changedReplay = mode;
        return this;
    }

    public Modes rejectedToken(RejectedToken mode) {
        rejectedToken = mode;
        return this;
    }

    public Modes replayAfterDeletion(ReplayAfterDeletion mode) {
        replayAfterDeletion = mode;
        return this;
    }

    public Modes uncertainWrite(UncertainWrite mode) {
        uncertainWrite = mode;
        return this;
    }

    public Modes visibility(Visibility mode) {
        visibility = mode;
        return this;
    }

    public Modes emptyResult(EmptyResult mode) {
        emptyResult = mode;
        return this;
    }

    public Modes paging(Paging mode) {
        paging = mode;
        return this;
    }

    public Modes textMatch(TextMatch mode) {
        textMatch = mode;
        return this;
    }

    public Modes dateGreater(DateGreater mode) {
        dateGreater = mode;
        return this;
    }

    public Modes computedValues(ComputedValues mode) {
        computedValues = mode;
        return this;
    }

    public Modes readOnlyWrite(ReadOnlyWrite mode) {
        readOnlyWrite = mode;
        return this;
    }

    public Modes storedValues(StoredValues mode) {
        storedValues = mode;
        return this;
    }

    public Modes batchOrder(BatchOrder mode) {
        batchOrder = mode;
        return this;
    }

    public Modes expiredTokenStatus(ExpiredTokenStatus mode) {
        expiredTokenStatus = mode;
        return this;
    }

    /** How far the clock must move before a late commit lands; thirty seconds at first. */
    public Modes lateCommitDelay(Duration delay) {
        lateCommitDelay = delay;
        return this;
    }

    /** A client token sent again with the same body. */
    public enum Replay {
        ORIGINAL_RECORD,
        /** 403/1254608, without an id. */
        REPEATED_SUBMISSION,
        /** 400/1255006, without an id. */
        TOKEN_CONFLICT,
        SECOND_ROW
    }

    /** How long a client token is remembered. */
    public enum TokenMemory {
        FOREVER,
        /** Two hours. */
        HOURS,
        /** Ten seconds. */
        SECONDS;

        boolean remembers(Duration age) {
            return switch (this) {
                case FOREVER -> true;
                case HOURS -> age.toHours() < 2;
                case SECONDS -> age.toSeconds() < 10;
            };
        }
    }

    /** A client token sent again with another body. */
    public enum ChangedReplay {
        TOKEN_CONFLICT,
        ECHOED_NOT_STORED
    }

    /** The client token of a write that was refused. A spent one answers 1255006. */
    public enum RejectedToken {
        REUSABLE,
        SPENT
    }

    /** A client token sent again after all its rows were deleted. */
    public enum ReplayAfterDeletion {
        REPEATED_SUBMISSION,
        DEAD_ID,
        RECREATED
    }

    /** What became of a write whose {@link Fault} leaves that open. */
    public enum UncertainWrite {
        NOT_WRITTEN,
        WRITTEN,
        WRITTEN_LATER
    }

    /**
     * When readers see a create, update or delete. It delays only changes made while it is set, so rows seeded earlier
     * stay visible; returning to {@code IMMEDIATE} reveals everything.
     */
    public enum Visibility {
        IMMEDIATE(0, 0, 0),
        /** Reads by id, and searches, lag five seconds. */
        ID_READS_LAG(0, 5, 5),
        /** Searches lag five minutes; reads by id are current. */
        SEARCH_LAGS(0, 0, 300),
        /** Seen for a second, then missing until five seconds by id and five minutes in searches. */
        SEEN_THEN_MISSING(1, 5, 300);

        private final long hiddenFromSeconds;
        private final long idLagSeconds;
        private final long searchLagSeconds;

        Visibility(long hiddenFromSeconds, long idLagSeconds, long searchLagSeconds) {
            this.hiddenFromSeconds = hiddenFromSeconds;
            this.idLagSeconds = idLagSeconds;
            this.searchLagSeconds = searchLagSeconds;
        }

        boolean hides(Endpoint reader, long ageSeconds) {
            return ageSeconds >= hiddenFromSeconds
                    && ageSeconds < (reader == Endpoint.SEARCH ? searchLagSeconds : idLagSeconds);
        }
    }

    /** How a reply lists nothing. */
    public enum EmptyResult {
        EMPTY_ARRAY,
        NULL,
        KEY_ABSENT,
        /** Advanced permissions: searches and reads by id succeed and find nothing. */
        ROWS_HIDDEN;

        Map<String, @Nullable Object> listing(String key, List<?> items) {
            Map<String, @Nullable Object> data = new HashMap<>();
            if (!items.isEmpty() || this == EMPTY_ARRAY || this == ROWS_HIDDEN) {
                data.put(key, items);
            } else if (this == NULL) {
                data.put(key, null);
            }
            return data;
        }
    }

    /** Later pages of a search while the table changes. */
    public enum Paging {
        /** Every page shows the table as the first page saw it. */
        STABLE,
        /** Pages are offsets into the present table, so rows repeat or are skipped. */
        SHIFTING
    }

    /** The {@code is} operator on text. */
    public enum TextMatch {
        EXACT,
        IGNORES_CASE_AND_SPACES
    }

    /** The {@code isGreater} operator on a date. */
    public enum DateGreater {
        AFTER_THAT_DAY,
        AFTER_ITS_MIDNIGHT
    }

    /** Formulas and auto-numbers in replies. A stale formula is one edit behind. */
    public enum ComputedValues {
        CURRENT,
        ABSENT,
        STALE
    }

    /** A value sent for a column that Feishu fills in. */
    public enum ReadOnlyWrite {
        ERROR,
        DROPPED
    }

    /** How faithfully values come back. */
    public enum StoredValues {
        EXACT,
        /** Text is read as two segments. */
        SPLIT_TEXT,
        /** A fraction is read as the next double up. */
        FLOAT_NOISE,
        /** A date sent in seconds, which the other modes refuse, is stored as milliseconds. */
        SECONDS_AS_1970
    }

    /** The order of records in a batch reply. */
    public enum BatchOrder {
        AS_SENT,
        SHUFFLED
    }

    /** The HTTP status around 99991663. */
    public enum ExpiredTokenStatus {
        HTTP_400,
        HTTP_200;

        Reply reply() {
            return ApiError.ACCESS_TOKEN_INVALID.reply().withStatus(this == HTTP_400 ? 400 : 200);
        }
    }
}
