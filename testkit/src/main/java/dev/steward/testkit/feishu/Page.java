package dev.steward.testkit.feishu;

import dev.steward.testkit.feishu.Modes.EmptyResult;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The slice of a listing that a request asks for. Its token also carries the moment the first page was read. */
record Page(int offset, int size, Moment began) {
    private static final int DEFAULT_SIZE = 20;
    private static final Pattern SIZE = Pattern.compile("[1-9]\\d{0,3}");
    private static final Pattern TOKEN = Pattern.compile("page(\\d{1,9})r(\\d{1,18})t(-?\\d{1,18})");

    /** Both parts are needed because many changes can share one reading of the clock. */
    record Moment(long revision, long epochMillis) {}

    static Page of(Call call, int maxSize) {
        return of(call, maxSize, new Moment(0, 0));
    }

    static Page of(Call call, int maxSize, Moment now) {
        int size = size(call.query("page_size"), maxSize);
        if (call.query("page_token").isEmpty()) {
            return new Page(0, size, now);
        }
        Matcher token = TOKEN.matcher(call.query("page_token"));
        ApiError.BAD_BODY.unless(token.matches(), "unknown page_token");
        Moment began = new Moment(Long.parseLong(token.group(2)), Long.parseLong(token.group(3)));
        return new Page(Integer.parseInt(token.group(1)), size, began);
    }

    /** Even the last page carries a token, as in Feishu's examples: only {@code has_more} ends a listing. */
    <T> Reply reply(List<T> all, Function<T, Object> describe, EmptyResult emptyResult) {
        int end = Math.min(offset + size, all.size());
        List<Object> items =
                all.subList(Math.min(offset, end), end).stream().map(describe).toList();
        Map<String, @Nullable Object> data = emptyResult.listing("items", items);
        data.put("total", all.size());
        data.put("has_more", end < all.size());
        if (!items.isEmpty()) {
            data.put("page_token", "page" + end + "r" + began.revision + "t" + began.epochMillis);
        }
        return Reply.success(data);
    }

    private static int size(String requested, int maxSize) {
        if (requested.isEmpty()) {
            return DEFAULT_SIZE;
        }
        ApiError.BAD_BODY.unless(
                SIZE.matcher(requested).matches() && Integer.parseInt(requested) <= maxSize,
                "page_size must be 1 to " + maxSize);
        return Integer.parseInt(requested);
    }
}
