package dev.steward.runtime.conversation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.kit.schedule.Deliveries;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.gate.Books;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.State;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conversation, with the writes that came of no message between its turns: a host's, or a tap's. What Steward said unasked is there too. */
public record Timeline(Books books, Approvals approvals, Deliveries deliveries) {

    /**
     * @param from who it was, unless one of the owner's devices
     * @param text the message, if there was one; a picture has an empty one
     * @param delivered what it is, if Steward said it unasked
     * @param outcome as it stands now, unless a later message has told how it went on
     */
    public record Item(
            UUID id,
            Instant at,
            @Nullable OffsetDateTime sentAt,
            @Nullable String from,
            @Nullable String text,
            Deliveries.@Nullable Kind delivered,
            Outcome outcome,
            boolean undone) {}

    /** @param items newest first
     * @param next where the page of older items begins, if there may be any */
    public record Page(List<Item> items, @Nullable Instant next) {}

    /** A page takes in all of its last instant, since the next begins before that. */
    public Page before(Instant end, int limit, Locale language) {
        var turns = new Turns(books);
        List<Said> said = turns.before(end, limit);
        List<Operation> writes = books.operations().before(end, limit);
        List<Deliveries.Delivered> news = deliveries.before(end, limit, language);
        // One list may stop short of another, and the page is whole only down to the latest stop.
        Optional<Instant> next = Stream.of(
                        news.stream().skip(limit - 1L).map(Deliveries.Delivered::at),
                        said.stream().skip(limit - 1L).map(Said::at),
                        writes.stream().skip(limit - 1L).map(Operation::createdAt))
                .flatMap(stop -> stop)
                .max(Comparator.naturalOrder());

        List<UUID> told = said.stream()
                .flatMap(turn -> Stream.ofNullable(turn.outcome().operation()))
                .toList();
        List<UUID> all =
                Stream.concat(told.stream(), writes.stream().map(Operation::id)).toList();
        Map<UUID, UUID> lastAbout = turns.lastAbout(all);
        Set<UUID> undone = books.operations().undoneAmong(all);
        Map<UUID, Outcome> current = books
                .operations()
                .findAll(said.stream()
                        .filter(turn -> turn.outcome().status() != Status.RECORDED)
                        .flatMap(turn -> Stream.ofNullable(turn.outcome().operation())
                                .filter(id -> turn.id().equals(lastAbout.get(id))))
                        .toList())
                .stream()
                .filter(operation -> operation.state() != State.AWAITING_OWNER)
                .collect(toMap(operation -> requireNonNull(lastAbout.get(operation.id())), approvals::outcomeOf));

        Stream<Item> messages = said.stream()
                .map(turn -> new Item(
                        turn.id(),
                        turn.at(),
                        turn.sentAt(),
                        outsider(turn.caller()),
                        turn.text(),
                        null,
                        current.getOrDefault(turn.id(), turn.outcome()),
                        turn.outcome().operation() != null
                                && undone.contains(turn.outcome().operation())));
        Stream<Item> others = writes.stream()
                .filter(write -> !lastAbout.containsKey(write.id()) && write.privacy() != Provenance.Privacy.PRIVATE)
                .map(write -> new Item(
                        write.id(),
                        write.createdAt(),
                        null,
                        outsider(write.order().caller()),
                        null,
                        null,
                        approvals.outcomeOf(write),
                        undone.contains(write.id())));
        return new Page(
                Stream.of(
                                messages,
                                others,
                                news.stream()
                                        .map(each -> new Item(
                                                each.id(),
                                                each.at(),
                                                null,
                                                null,
                                                null,
                                                each.kind(),
                                                each.outcome(),
                                                false)))
                        .flatMap(some -> some)
                        .filter(item -> next.filter(item.at()::isBefore).isEmpty())
                        .sorted(comparing(Item::at).reversed())
                        .toList(),
                next.orElse(null));
    }

    private static @Nullable String outsider(Caller caller) {
        return caller.isOwner() ? null : caller.name();
    }
}
