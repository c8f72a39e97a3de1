// A robot turns to face the nearest wall, and then a stage flies for ten seconds.
//
//   java -cp jna.jar -Djna.library.path=PREFIX/lib Robot.java

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.PointerByReference;
import java.util.Map;

public class Robot {
    /** The part of rumbo.h that this program uses. */
    static class Rumbo {
        static final int ALL_LAYERS = -1;

        static {
            var options = Map.of(Library.OPTION_STRING_ENCODING, "UTF-8");
            Native.register(Rumbo.class, NativeLibrary.getInstance("rumbo_c", options));
        }

        static native String rumbo_message();
        static native int rumbo_angle_from_degrees(float degrees);
        static native float rumbo_angle_to_degrees(int angle);
        static native int rumbo_angle_turn_toward(int angle, int target, long limit);
        static native long rumbo_turn_from_degrees(float degrees);
        static native int rumbo_walls_polygon(float[] points, int length, PointerByReference walls);
        static native int rumbo_walls_nearest(Pointer walls, int layers, float x, float y, float range, Nearest nearest);
        static native void rumbo_walls_free(Pointer walls);
        static native int rumbo_stage_built_in(String name, PointerByReference stage);
        static native int rumbo_stage_start(Pointer stage, long seed, PointerByReference run);
        static native void rumbo_stage_free(Pointer stage);
        static native int rumbo_run_set_player(Pointer run, float x, float y);
        static native int rumbo_run_tick(Pointer run);
        static native int rumbo_run_ships(Pointer run, float fraction, int[] ships, int capacity, int[] count);
        static native void rumbo_run_free(Pointer run);
    }

    @Structure.FieldOrder({"wall", "distance", "x", "y", "normalX", "normalY", "angle", "along"})
    public static class Nearest extends Structure {
        public int wall;
        public float distance, x, y, normalX, normalY;
        public int angle;
        public float along;
    }

    /** A list is quicker as an int[] than as Structures. These are the words of a RumboShip. */
    static final int ID = 0, X = 2, Y = 3, SHIP_WORDS = 9;

    static void check(int status) {
        if (status != 0) throw new IllegalStateException("status " + status + ": " + Rumbo.rumbo_message());
    }

    static void faceTheNearestWall() {
        var walls = new PointerByReference();
        var nearest = new Nearest();
        check(Rumbo.rumbo_walls_polygon(new float[] {0, 0, 400, 0, 400, 300, 0, 300}, 4, walls));
        check(Rumbo.rumbo_walls_nearest(walls.getValue(), Rumbo.ALL_LAYERS, 120, 260, Float.POSITIVE_INFINITY, nearest));
        Rumbo.rumbo_walls_free(walls.getValue());

        int heading = Rumbo.rumbo_angle_from_degrees(350), steps = 0;
        for (; heading != nearest.angle; steps++) {
            heading = Rumbo.rumbo_angle_turn_toward(heading, nearest.angle, Rumbo.rumbo_turn_from_degrees(3));
        }
        System.out.printf("Wall %d is %.0f away. The robot faces it, at %.0f degrees, after %d steps.%n",
                nearest.wall, nearest.distance, Rumbo.rumbo_angle_to_degrees(heading), steps);
    }

    static void flyAStage() {
        PointerByReference stage = new PointerByReference(), made = new PointerByReference();
        check(Rumbo.rumbo_stage_built_in("swoop", stage));
        check(Rumbo.rumbo_stage_start(stage.getValue(), 42, made));
        Rumbo.rumbo_stage_free(stage.getValue());

        Pointer run = made.getValue();
        int[] ships = new int[64 * SHIP_WORDS], count = {0};
        for (int tick = 0; tick < 600; tick++) {
            check(Rumbo.rumbo_run_set_player(run, 112, 260));
            check(Rumbo.rumbo_run_tick(run));
            check(Rumbo.rumbo_run_ships(run, 1, ships, 64, count)); // A game would draw these.
        }
        System.out.printf("After 600 ticks there are %d ships, and ship %d is at (%.0f, %.0f).%n",
                count[0], ships[ID], Float.intBitsToFloat(ships[X]), Float.intBitsToFloat(ships[Y]));
        Rumbo.rumbo_run_free(run);
    }

    public static void main(String[] arguments) {
        faceTheNearestWall();
        flyAStage();
    }
}
