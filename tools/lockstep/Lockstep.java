// The script of src/main.rs, in Java through JNA. Run it in this folder.
//
// Every field of rumbo.h is one word, so a result is hashed by its words' places in its struct.

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.util.Arrays;
import java.util.stream.Stream;

public class Lockstep {
    static final int NOTHING = -1, ALL = -1, NO_ID = -1, EVERY_AGENT = Integer.MAX_VALUE, ROOM = 4096;
    static final float DT = 1f / 64, FAR = Float.POSITIVE_INFINITY;
    static final NativeLibrary RUMBO = NativeLibrary.getInstance("rumbo_c");
    static final int[] result = new int[10 * ROOM], count = {0};

    static int random = 1, hash = 0x811c9dc5;
    static Pointer walls;

    static int integer(String function, Object... arguments) {
        return RUMBO.getFunction("rumbo_" + function).invokeInt(arguments);
    }

    /** Whether there is an answer. */
    static boolean found(String function, Object... arguments) {
        int status = integer(function, arguments);
        if (status < 0) throw new AssertionError(RUMBO.getFunction("rumbo_message").invokeString(null, false));
        return status == 0;
    }

    static void call(String function, Object... arguments) {
        if (!found(function, arguments)) throw new AssertionError(function + " has no answer");
    }

    /** A new handle, or null if there is no answer. */
    static Pointer make(String function, Object... arguments) {
        var handle = new PointerByReference();
        found(function, Stream.concat(Arrays.stream(arguments), Stream.of(handle)).toArray());
        return handle.getValue();
    }

    static void free(String type, Pointer handle) {
        RUMBO.getFunction("rumbo_" + type + "_free").invokeVoid(new Object[] {handle});
    }

    static long turn(float degrees) {
        return RUMBO.getFunction("rumbo_turn_from_degrees").invokeLong(new Object[] {degrees});
    }

    static float number(int bound) {
        random = random * 1664525 + 1013904223;
        return (random >>> 8) % (4 * bound) / 4f;
    }

    static float[] point() {
        return new float[] {number(256), number(256)};
    }

    static float[] velocity() {
        return new float[] {number(128) - 64, number(128) - 64};
    }

    static void word(int bits) {
        for (int shift = 0; shift < 32; shift += 8) hash = (hash ^ (bits >>> shift & 255)) * 16777619;
    }

    static void fields(int... places) {
        for (int place : places) word(result[place]);
    }

    static void fieldsIf(boolean isFound, int... places) {
        if (isFound) fields(places);
        else word(NOTHING);
    }

    /** Those fields of each item of a list, whose items have `size` words. */
    static void each(int size, int... places) {
        for (int item = 0; item < count[0]; item++) for (int place : places) word(result[item * size + place]);
    }

    static void countAndEach(int size, int... places) {
        word(count[0]);
        each(size, places);
    }

    static void angles() {
        for (int i = 0; i < 50; i++) {
            int heading = integer("angle_from_degrees", number(720)), target = integer("angle_from_degrees", number(720));
            int turned = integer("angle_turn_toward", heading, target, turn(number(90)));
            word(turned);
            float[] from = point(), to = point();
            call("angle_advance", turned, from[0], from[1], 10f, result);
            fields(0, 1);
            fieldsIf(found("angle_between", from[0], from[1], to[0], to[1], result), 0);
        }
    }

    static void aiming() {
        for (int i = 0; i < 50; i++) {
            float[] gun = point(), target = point(), moves = velocity();
            fieldsIf(found("aim_intercept", gun[0], gun[1], target[0], target[1], moves[0], moves[1], 50f, result), 0, 1, 2, 3);
        }
    }

    static void walls() {
        walls = make("walls_polygon", new float[] {-8, -8, 264, -8, 264, 264, -8, 264}, 4);
        for (int i = 0; i < 16; i++) {
            float[] start = point(), span = velocity();
            call("walls_add", walls, start[0], start[1], start[0] + span[0], start[1] + span[1], result);
        }
        call("walls_add_solid", walls, new float[] {40, 40, 80, 50, 50, 90}, 3, result);
        call("walls_add_tiles", walls, 160f, 160f, 16f, 16f, 3, new byte[] {1, 1, 1, 1, 1, 1, 1, 1, 1}, 9, result);
        call("walls_set_tile", walls, result[0], 1, 0, 0);

        for (int i = 0; i < 50; i++) {
            float[] from = point(), to = point();
            call("walls_nearest", walls, ALL, from[0], from[1], FAR, result);
            fields(0, 1, 2, 3);
            fieldsIf(found("walls_cast", walls, ALL, from[0], from[1], to[0], to[1], result), 0, 2, 7, 8);
            call("walls_slide", walls, ALL, from[0], from[1], to[0], to[1], 3f, result);
            fields(0, 1);
            call("walls_signed_distance", walls, ALL, from[0], from[1], result);
            fields(0);
        }
    }

    static void mover() {
        Pointer mover = make("mover_new", 128f, 0f, 4f);
        call("mover_set_floors", mover, 0f, -1f, turn(45));
        for (int i = 0; i < 100; i++) {
            call("mover_step", mover, walls, ALL, number(512) - 256, 300f, DT, result);
            fields(0, 1, 2, 3);
            call("mover_contacts", mover, result, ROOM, count);
            word(count[0]);
        }
        free("mover", mover);
    }

    static void circles() {
        float[] items = new float[300];
        for (int i = 0; i < items.length; i++) items[i] = number(i % 3 == 2 ? 12 : 256);
        Pointer circles = make("circles_new");
        call("circles_rebuild", circles, items, 100);
        for (int i = 0; i < 20; i++) {
            float[] at = point();
            call("circles_nearest", circles, ALL, NO_ID, at[0], at[1], FAR, result);
            fields(0, 1);
            call("circles_within", circles, ALL, NO_ID, at[0], at[1], 20f, result, ROOM, count);
            countAndEach(5, 0);
        }
        call("circles_overlaps", circles, ALL, 0f, result, ROOM, count);
        countAndEach(2, 0, 1);
        free("circles", circles);
    }

    static void sight() {
        for (int i = 0; i < 20; i++) {
            int x = Float.floatToIntBits(number(256)), y = Float.floatToIntBits(number(256));
            call("sector_around", integer("angle_from_degrees", number(360)), turn(60), result);
            int[] cone = {x, y, result[0], result[1], result[2], Float.floatToIntBits(150)};
            call("cone_sees_circle", cone, walls, ALL, number(256), number(256), 30f, result);
            fields(0);
            call("cone_outline", cone, walls, ALL, result, ROOM, count);
            countAndEach(2, 0, 1);
        }
    }

    static void routes() {
        Pointer router = make("router_new");
        for (int i = 0; i < 20; i++) {
            float[] from = point(), to = point();
            Pointer route = make("router_route", router, walls, ALL, from[0], from[1], to[0], to[1], 3f);
            if (route == null) {
                word(NOTHING);
                continue;
            }
            call("route_points", route, result, ROOM, count);
            countAndEach(2, 0, 1);
            free("route", route);
        }
        free("router", router);
    }

    static void stage() {
        Pointer stage = make("stage_built_in", "patterns"), run = make("stage_start", stage, 7L), shots = make("run_shots", run);
        for (int tick = 0; tick < 600; tick++) {
            call("run_set_player", run, number(256), number(256));
            if (tick == 500) word(found("run_kill", run, 0, result) ? 1 : 0);
            call("run_tick", run);
            call("run_events", run, result, ROOM, count);
            word(count[0]);
            if (tick % 50 == 49) {
                call("run_ships", run, 1f, result, ROOM, count);
                each(9, 0, 2, 3, 4);
                call("shots_all", shots, result, ROOM, count);
                countAndEach(10, 3, 4);
            }
        }
        long[] checksum = {0};
        call("run_checksum", run, checksum);
        word((int) checksum[0]);
        word((int) (checksum[0] >>> 32));
        free("run", run);
        free("stage", stage);
    }

    static void level() {
        Pointer loader = make("loader_new"), level = make("loader_open", loader, "level.tmx"), outline = make("level_walls", level);
        call("walls_count", outline, count);
        word(count[0]);
        for (int i = 0; i < 20; i++) {
            call("walls_nearest", outline, ALL, number(256), number(256), FAR, result);
            fields(2, 3);
        }
        call("level_objects", level, result, 8, count);
        each(12, 2, 3);
        free("walls", outline);
        free("level", level);
        free("loader", loader);
    }

    static void crowd() {
        Pointer field = make("field_new", 2f, 8f), crowd = make("crowd_new");
        call("field_update", field, walls, ALL, new float[] {128, 128}, 1);
        for (int i = 0; i < 60; i++) call("crowd_add", crowd, number(256), number(256), 2f, 48f, result);
        for (int i = 0; i < 200; i++) {
            call("crowd_follow", crowd, EVERY_AGENT, field, 1f);
            call("crowd_step", crowd, walls, ALL, DT);
        }
        call("crowd_agents", crowd, result, ROOM, count);
        each(7, 0, 1);
        free("crowd", crowd);
        free("field", field);
    }

    static void part(String name, Runnable calls) {
        calls.run();
        System.out.printf("%s %08x%n", name, hash);
    }

    public static void main(String[] arguments) {
        part("angles", Lockstep::angles);
        part("aiming", Lockstep::aiming);
        part("walls", Lockstep::walls);
        part("mover", Lockstep::mover);
        part("circles", Lockstep::circles);
        part("sight", Lockstep::sight);
        part("routes", Lockstep::routes);
        part("stage", Lockstep::stage);
        part("level", Lockstep::level);
        part("crowd", Lockstep::crowd);
        free("walls", walls);
    }
}
