// A robot turns to face the nearest wall, and then a stage flies for ten seconds.
//
//   cp PREFIX/lib/librumbo_c.so . && dotnet run

using System;
using System.Runtime.InteropServices;

/// <summary>The part of rumbo.h that this program uses.</summary>
static class Rumbo
{
    const string Library = "rumbo_c";
    public const uint AllLayers = uint.MaxValue;

    [StructLayout(LayoutKind.Sequential)]
    public struct Point { public float X, Y; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Nearest { public uint Wall; public float Distance; public Point Point, Normal; public uint Angle; public float Along; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Ship { public uint Id, Kind; public Point Position; public uint Heading; public int IsResting, Jumped; public uint Leader, Carrier; }

    // Not a string, which the marshaller would free.
    [DllImport(Library)] static extern IntPtr rumbo_message();
    [DllImport(Library)] public static extern uint rumbo_angle_from_degrees(float degrees);
    [DllImport(Library)] public static extern float rumbo_angle_to_degrees(uint angle);
    [DllImport(Library)] public static extern uint rumbo_angle_turn_toward(uint angle, uint target, long limit);
    [DllImport(Library)] public static extern long rumbo_turn_from_degrees(float degrees);
    [DllImport(Library)] public static extern int rumbo_walls_polygon(float[] points, uint length, out IntPtr walls);
    [DllImport(Library)] public static extern int rumbo_walls_nearest(IntPtr walls, uint layers, float x, float y, float range, out Nearest nearest);
    [DllImport(Library)] public static extern void rumbo_walls_free(IntPtr walls);
    [DllImport(Library)] public static extern int rumbo_stage_built_in([MarshalAs(UnmanagedType.LPUTF8Str)] string name, out IntPtr stage);
    [DllImport(Library)] public static extern int rumbo_stage_start(IntPtr stage, ulong seed, out IntPtr run);
    [DllImport(Library)] public static extern void rumbo_stage_free(IntPtr stage);
    [DllImport(Library)] public static extern int rumbo_run_set_player(IntPtr run, float x, float y);
    [DllImport(Library)] public static extern int rumbo_run_tick(IntPtr run);
    [DllImport(Library)] public static extern int rumbo_run_ships(IntPtr run, float fraction, [Out] Ship[] ships, uint capacity, out uint count);
    [DllImport(Library)] public static extern void rumbo_run_free(IntPtr run);

    public static void Check(int status)
    {
        if (status != 0) throw new InvalidOperationException($"status {status}: {Marshal.PtrToStringUTF8(rumbo_message())}");
    }
}

static class Robot
{
    static void FaceTheNearestWall()
    {
        Rumbo.Check(Rumbo.rumbo_walls_polygon(new float[] { 0, 0, 400, 0, 400, 300, 0, 300 }, 4, out var walls));
        Rumbo.Check(Rumbo.rumbo_walls_nearest(walls, Rumbo.AllLayers, 120, 260, float.PositiveInfinity, out var nearest));
        Rumbo.rumbo_walls_free(walls);

        uint heading = Rumbo.rumbo_angle_from_degrees(350), steps = 0;
        for (; heading != nearest.Angle; steps++)
        {
            heading = Rumbo.rumbo_angle_turn_toward(heading, nearest.Angle, Rumbo.rumbo_turn_from_degrees(3));
        }
        float degrees = Rumbo.rumbo_angle_to_degrees(heading);
        Console.WriteLine($"Wall {nearest.Wall} is {nearest.Distance} away. The robot faces it, at {degrees} degrees, after {steps} steps.");
    }

    static void FlyAStage()
    {
        Rumbo.Check(Rumbo.rumbo_stage_built_in("swoop", out var stage));
        Rumbo.Check(Rumbo.rumbo_stage_start(stage, 42, out var run));
        Rumbo.rumbo_stage_free(stage);

        var ships = new Rumbo.Ship[64];
        uint count = 0;
        for (int tick = 0; tick < 600; tick++)
        {
            Rumbo.Check(Rumbo.rumbo_run_set_player(run, 112, 260));
            Rumbo.Check(Rumbo.rumbo_run_tick(run));
            Rumbo.Check(Rumbo.rumbo_run_ships(run, 1, ships, 64, out count)); // A game would draw these.
        }
        var at = ships[0].Position;
        Console.WriteLine($"After 600 ticks there are {count} ships, and ship {ships[0].Id} is at ({at.X:F0}, {at.Y:F0}).");
        Rumbo.rumbo_run_free(run);
    }

    static void Main()
    {
        FaceTheNearestWall();
        FlyAStage();
    }
}
