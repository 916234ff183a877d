/** What keeps an installation going for years: backups, keys, check-ups, metrics, and letting old records go. */
@NullMarked
package dev.steward.runtime.care;

import org.jspecify.annotations.NullMarked;
