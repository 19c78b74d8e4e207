package dev.multitap.bench;

import dev.multitap.bench.Benchmark.Finding;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** One bar for each ratio, scaled so that all targets fall on one line. */
final class Chart {
  private static final int LEFT = 290;
  private static final int TARGET_WIDTH = 170;
  private static final int ROW_HEIGHT = 28;
  private static final double LONGEST = 2.2;

  private Chart() {}

  static String draw(List<Finding> findings) {
    int bottom = 40 + findings.size() * ROW_HEIGHT;
    StringBuilder svg = new StringBuilder();
    svg.append(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="860" height="%d" font-family="sans-serif" font-size="13">
        <rect width="100%%" height="100%%" fill="white"/>
        <text x="%d" y="20" text-anchor="middle">target (further right is better)</text>
        """
            .formatted(bottom + 10, LEFT + TARGET_WIDTH));
    int top = 36;
    for (Finding finding : findings) {
      double share = Math.pow(finding.median() / finding.row().target(), finding.row().sense());
      int width = (int) (TARGET_WIDTH * Math.min(share, LONGEST));
      svg.append(
          String.format(
              Locale.ROOT,
              """
              <text x="%d" y="%d" text-anchor="end">%s</text>
              <rect x="%d" y="%d" width="%d" height="20" fill="%s"/>
              <text x="%d" y="%2$d">%.2f (target %s %s)</text>
              """,
              LEFT - 10,
              top + 15,
              finding.row().title(),
              LEFT,
              top,
              width,
              finding.meetsTarget() ? "#3b7dbd" : "#d9822b",
              LEFT + Math.max(width, TARGET_WIDTH) + 8,
              finding.median(),
              finding.row().sense() > 0 ? "≥" : "≤",
              number(finding.row().target())));
      top += ROW_HEIGHT;
    }
    return svg
        + "<path d=\"M%d 28V%d\" stroke=\"black\" stroke-dasharray=\"4\"/>\n</svg>\n"
            .formatted(LEFT + TARGET_WIDTH, bottom);
  }

  static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
