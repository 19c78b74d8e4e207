package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;

/** Keys with nothing around them. A condition sees the whole value as the field of the keys. */
final class BareFormat implements Format {
  private final FormatSpec spec;
  private final Role role;

  BareFormat(FormatSpec spec) {
    spec.requireConditionsOn(Set.of(spec.keysField()));
    this.spec = spec;
    this.role = spec.mayHold(Role.KEYS) ? Role.KEYS : Role.PRESS;
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    return spec.select(
        new Envelope.Opened(role, value, Labels.NONE), field -> new String(value, UTF_8));
  }
}
