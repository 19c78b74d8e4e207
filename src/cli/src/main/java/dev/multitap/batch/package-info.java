/** Internal: runs a decode or a send over files, on all cores. It prints nothing itself. */
@NullMarked
package dev.multitap.batch;

import org.jspecify.annotations.NullMarked;
