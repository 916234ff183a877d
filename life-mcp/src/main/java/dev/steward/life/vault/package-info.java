/** The owner's Obsidian vault: which of its pages may be reached, and how one is written. */
@NullMarked
package dev.steward.life.vault;

import org.jspecify.annotations.NullMarked;
