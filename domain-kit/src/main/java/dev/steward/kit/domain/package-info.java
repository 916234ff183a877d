/** What a domain hands the runtime, and what it gets in return. */
@NullMarked
package dev.steward.kit.domain;

import org.jspecify.annotations.NullMarked;
