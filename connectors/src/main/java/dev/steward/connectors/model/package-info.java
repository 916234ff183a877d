/** Language, vision and speech models, behind one small vocabulary. */
@NullMarked
package dev.steward.connectors.model;

import org.jspecify.annotations.NullMarked;
