package dev.multitap.pipeline;

/** A setting or a request is wrong. The message gives the remedy. */
public final class SettingsException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public SettingsException(String message) {
    super(message);
  }
}
