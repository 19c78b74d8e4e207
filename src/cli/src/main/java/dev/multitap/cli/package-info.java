/** Internal: the {@code multitap} command, with one class for each of its subcommands. */
@NullMarked
package dev.multitap.cli;

import org.jspecify.annotations.NullMarked;
