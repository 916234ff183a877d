/** The morning briefing. */
@NullMarked
package dev.steward.life.briefing;

import org.jspecify.annotations.NullMarked;
