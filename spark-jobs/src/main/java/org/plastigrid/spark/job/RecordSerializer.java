package org.plastigrid.spark.job;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Serializes a record with its immutable lists, maps and optionals, all of which Spark's Kryo predates. */
final class RecordSerializer<T> extends Serializer<T> {
    private final RecordComponent[] components;
    private final Constructor<T> constructor;

    RecordSerializer(Class<T> type) {
        components = type.getRecordComponents();
        try {
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type.getName() + " has no canonical constructor", e);
        }
    }

    @Override
    public void write(Kryo kryo, Output out, T record) {
        try {
            for (RecordComponent component : components) {
                writeValue(
                        kryo,
                        out,
                        component.getGenericType(),
                        component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "cannot serialize " + record.getClass().getName(), e);
        }
    }

    @Override
    public T read(Kryo kryo, Input in, Class<T> type) {
        Object[] values = new Object[components.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = readValue(kryo, in, components[index].getGenericType());
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot deserialize " + type.getName(), e);
        }
    }

    /** Writes a container as its element count and its elements; those of a map are keys and values in turn. */
    private static void writeValue(Kryo kryo, Output out, Type type, Object value) {
        if (!(type instanceof ParameterizedType container)) {
            kryo.writeClassAndObject(out, value);
            return;
        }
        List<?> elements = switch (value) {
            case List<?> list -> list;
            case Optional<?> optional -> optional.stream().toList();
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .flatMap(entry -> Stream.<Object>of(entry.getKey(), entry.getValue()))
                        .toList();
            default -> throw new IllegalArgumentException("cannot serialize a component of type " + type);
        };
        Type[] elementTypes = container.getActualTypeArguments();
        out.writeVarInt(elements.size(), true);
        for (int index = 0; index < elements.size(); index++) {
            writeValue(kryo, out, elementTypes[index % elementTypes.length], elements.get(index));
        }
    }

    private static Object readValue(Kryo kryo, Input in, Type type) {
        if (!(type instanceof ParameterizedType container)) {
            return kryo.readClassAndObject(in);
        }
        Type[] elementTypes = container.getActualTypeArguments();
        Object[] elements = new Object[in.readVarInt(true)];
        for (int index = 0; index < elements.length; index++) {
            elements[index] = readValue(kryo, in, elementTypes[index % elementTypes.length]);
        }
        if (container.getRawType().equals(List.class)) {
            return List.of(elements);
        }
        if (container.getRawType().equals(Optional.class)) {
            return Arrays.stream(elements).findFirst();
        }
        Map<Object, Object> map = new HashMap<>();
        for (int index = 0; index < elements.length; index += 2) {
            map.put(elements[index], elements[index + 1]);
        }
        return map;
    }
}
