package dev.multitap.bench;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Type;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import com.google.protobuf.DynamicMessage;
import java.nio.ByteBuffer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.function.Failable;

/** Events in Protobuf, with the same fields as those in Avro. */
final class ProtobufEvents {
  static final String SCHEMA =
      "syntax = \"proto3\"; message Sms { int64 id = 1; string dialect = 2; string keys = 3; }";

  /** The output's type, which reads the input too. */
  private static final Descriptors.Descriptor SMS = describe();

  private static final Descriptors.FieldDescriptor KEYS = SMS.findFieldByName("keys");
  private static final Descriptors.FieldDescriptor TEXT = SMS.findFieldByName("text");
  private static final int FRAME_BYTES = 6;

  private ProtobufEvents() {}

  private static Descriptors.Descriptor describe() {
    DescriptorProto.Builder sms = DescriptorProto.newBuilder().setName("Sms");
    sms.addFieldBuilder().setName("id").setNumber(1).setType(Type.TYPE_INT64);
    sms.addFieldBuilder().setName("dialect").setNumber(2).setType(Type.TYPE_STRING);
    sms.addFieldBuilder().setName("keys").setNumber(3).setType(Type.TYPE_STRING);
    sms.addFieldBuilder().setName("text").setNumber(100_000).setType(Type.TYPE_STRING);
    FileDescriptorProto file =
        FileDescriptorProto.newBuilder().setSyntax("proto3").addMessageType(sms).build();
    return Failable.get(
            () -> Descriptors.FileDescriptor.buildFrom(file, new Descriptors.FileDescriptor[0]))
        .findMessageTypeByName("Sms");
  }

  static byte[] input(long id, String keys) {
    return frame(1, event(id, keys));
  }

  static byte[] output(long id, String keys, String text) {
    return frame(AvroEvents.OUTPUT_ID, event(id, keys).setField(TEXT, text));
  }

  /** As a registry's serdes do once they have their schemas. */
  static byte[] throughADynamicMessage(byte[] value) {
    DynamicMessage.Builder event =
        Uncheck.get(
            () ->
                DynamicMessage.newBuilder(SMS)
                    .mergeFrom(value, FRAME_BYTES, value.length - FRAME_BYTES));
    return frame(
        AvroEvents.OUTPUT_ID,
        event.setField(TEXT, Baselines.splitAndMap((String) event.getField(KEYS))));
  }

  private static DynamicMessage.Builder event(long id, String keys) {
    return DynamicMessage.newBuilder(SMS)
        .setField(SMS.findFieldByName("id"), id)
        .setField(SMS.findFieldByName("dialect"), "zjw")
        .setField(KEYS, keys);
  }

  private static byte[] frame(int schemaId, DynamicMessage.Builder event) {
    byte[] body = event.build().toByteArray();
    return ByteBuffer.allocate(FRAME_BYTES + body.length)
        .putInt(1, schemaId)
        .put(FRAME_BYTES, body)
        .array();
  }
}
