package dev.steward.finance.bulk;

import dev.steward.finance.entry.Change;
import org.jspecify.annotations.Nullable;

/** The least part of a bulk write: a change to an entry, a row that is now accounted for or no longer, or both. */
public record Step(@Nullable Change change, @Nullable Link link, boolean unlinks) {}
