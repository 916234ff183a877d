package dev.steward.policy.tool;

import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import java.util.List;

/** The state that a store checks an action against. */
public interface Present {
    Sql sql();

    Caller caller();

    /** The store's actions that were accepted and are not finished. */
    <A extends Record> List<A> underWay(Store<A> store);

    /** The store's actions that were waiting for the owner before this one came. */
    <A extends Record> List<A> awaitingOwner(Store<A> store);
}
