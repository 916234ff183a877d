/** PostgreSQL access: a pool, transactions and visible SQL. */
@NullMarked
package dev.steward.policy.database;

import org.jspecify.annotations.NullMarked;
