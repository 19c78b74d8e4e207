/**
 * A user's list of names or codes, and the entries of it that some keys spell. A {@code Directory}
 * reads a {@code ListFile}, has a {@code Speller} give each entry its keys, narrows them down with
 * a {@code PrefixIndex}, and checks the {@code Fit} of those that are left.
 */
@NullMarked
package dev.multitap.lists;

import org.jspecify.annotations.NullMarked;
