package dev.multitap.files;

import java.io.Closeable;

/** The batches of one open file: the lines of a log, or the presses of a recording. */
sealed interface FileFeed extends Feed<Batch>, Closeable permits Batches, Recording {}
