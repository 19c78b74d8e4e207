/**
 * Word and letter probabilities, and the search for the likeliest text. Knows nothing of keypads.
 *
 * <p>Internal: its types are public only for Multitap's other packages.
 */
@NullMarked
package dev.multitap.language;

import org.jspecify.annotations.NullMarked;
