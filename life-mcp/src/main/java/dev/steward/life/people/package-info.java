/** People: a page each in the vault, with last contact, cadence and birthday. */
@NullMarked
package dev.steward.life.people;

import org.jspecify.annotations.NullMarked;
