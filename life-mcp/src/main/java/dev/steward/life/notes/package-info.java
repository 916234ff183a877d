/** Notes: capture, filing, search and lint over the vault. */
@NullMarked
package dev.steward.life.notes;

import org.jspecify.annotations.NullMarked;
