/** The loop that lets a model propose what the phrase readers declined, and trusts it with nothing. */
@NullMarked
package dev.steward.runtime.model;

import org.jspecify.annotations.NullMarked;
