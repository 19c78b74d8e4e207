package dev.multitap.resume;

import java.time.Instant;

/**
 * How one pass reads a log.
 *
 * @param place the log's number in the pass, which is part of each row's number
 * @param oldRows how many of its rows were written more than the idle time before it was opened
 */
record Plan(Log log, int place, Log.Extent extent, int oldRows, Instant openedAt) {
  /** Whether its last line has no end, and will be taken as whole once the file is quiet. */
  boolean awaitsQuiet() {
    return log.isUnfinished()
        && (extent == Log.Extent.WHOLE_ROWS
            || (extent == Log.Extent.AS_IT_GROWS && log.name.isRotated()));
  }

  /** This plan without following: a log that grows is read only up to its last whole row. */
  Plan asItStands() {
    return extent == Log.Extent.AS_IT_GROWS
        ? new Plan(log, place, Log.Extent.WHOLE_ROWS, oldRows, openedAt)
        : this;
  }
}
