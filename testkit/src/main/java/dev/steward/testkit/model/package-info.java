/** The model providers, at the level of the wire. */
@NullMarked
package dev.steward.testkit.model;

import org.jspecify.annotations.NullMarked;
