/** What every route shares: who may call it, how much it may be sent, and how it fails. */
@NullMarked
package dev.steward.runtime.http;

import org.jspecify.annotations.NullMarked;
