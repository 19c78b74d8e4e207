/**
 * Internal: which rows of some files earlier runs of {@code send --once} have sent. No Kafka.
 *
 * <p>A {@code Load} gives the rows that are not sent yet. It makes one {@code Pass} through its
 * files, or with a {@code Watch}, another whenever they are rotated. Each file is held still by a
 * {@code Snapshot}, and indexed as a {@code Log} of row hashes. {@code Bookmarks} finds the {@code
 * Bookmark} that it goes on from, and a {@code Ledger} follows it from there. {@code
 * docs/formats.md} has the stored form.
 */
@NullMarked
package dev.multitap.resume;

import org.jspecify.annotations.NullMarked;
