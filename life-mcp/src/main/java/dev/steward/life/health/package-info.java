/** Health figures: typed, sent by a Shortcut, or imported from Apple Health. */
@NullMarked
package dev.steward.life.health;

import org.jspecify.annotations.NullMarked;
