/** Internal: runs a decode or an upload over files, on all cores. It prints nothing itself. */
@NullMarked
package dev.multitap.batch;

import org.jspecify.annotations.NullMarked;
