using System.Numerics;

namespace Motorpool.Tests;

internal static class AxesTests
{
    public static void Run()
    {
        KnownDirections();
        Headings();
        UnitysOwnGround();
        var random = new Random(1);
        foreach (Axes axes in new[] { Axes.Unity(Up.YUp), Axes.Unity(Up.ZUp), Axes.UnityHeightmap, Axes.Godot(Up.YUp), Axes.Godot(Up.ZUp) })
        {
            for (int i = 0; i < 100; i++) Laws(axes, random);
        }
    }

    private static void KnownDirections()
    {
        Vec left = new() { X = 1 }, north = new() { Y = 1 }, sky = new() { Z = 1 };
        Check.That(Near(Axes.Unity(Up.ZUp).ToEngine(sky), Vector3.UnitY));
        Check.That(Near(Axes.Godot(Up.ZUp).ToEngine(sky), Vector3.UnitY));
        Check.That(Near(Axes.Godot(Up.ZUp).ToEngine(north), -Vector3.UnitZ));
        Check.That(Near(Axes.Unity(Up.ZUp).Local.ToEngine(left), -Vector3.UnitX)); // Unity's Vector3.left
        Check.That(Near(Axes.Godot(Up.ZUp).Local.ToEngine(left), Vector3.UnitX)); // Godot's Vector3.ModelLeft
        Check.That(Near(Axes.Godot(Up.YUp).ToEngine(new Vec { X = 1, Y = 2, Z = 3 }), new Vector3(1, 2, 3)));
    }

    private static void Headings()
    {
        // A heading grows to the left, from the server's +Y or +Z.
        Check.That(Near(Axes.Godot(Up.ZUp).HeadingToEngine(0), -Vector3.UnitZ));
        Check.That(Near(Axes.Godot(Up.ZUp).HeadingToEngine(Math.PI / 2), -Vector3.UnitX));
        Check.That(Near(Axes.Unity(Up.YUp).HeadingToEngine(0), Vector3.UnitZ));
        Check.That(Near(Axes.Unity(Up.YUp).HeadingToEngine(Math.PI / 2), -Vector3.UnitX));
    }

    /// <summary>The ground is where Unity draws the server's file.</summary>
    private static void UnitysOwnGround()
    {
        // A RAW file starts at a terrain's least X and Z, so this one is high only at +X and +Z.
        using var heightmap = Terrain.ParseTerrain("corner.raw", [0, 0, 0, 0, 0, 0, 0, 0, 255], new TerrainOptions { Height = 1 });
        Check.That(HeightAt(heightmap, Axes.UnityHeightmap, 0.9f, 0.9f) > 0.5);

        // Unity negates a mesh's X.
        using var mesh = Terrain.ParseTerrain("ledge.obj", "v 1 2 1\nv 4 2 1\nv 1 2 4\nf 1 2 3\n"u8, new TerrainOptions { YUp = true });
        Check.That(HeightAt(mesh, Axes.Unity(Up.ZUp), -2, 2) > 1.9);
    }

    private static float HeightAt(Terrain ground, Axes axes, float x, float z)
    {
        var down = new Cast { Origin = axes.FromEngine(new Vector3(x, 9, z)), Direction = axes.FromEngine(-Vector3.UnitY), Reach = 10 };
        return axes.ToEngine(ground.CastAtTerrain(Up.ZUp, down).Point).Y;
    }

    private static void Laws(Axes axes, Random random)
    {
        Vector3 point = RandomVector(random), spin = RandomVector(random);
        var rotation = Quaternion.Normalize(new Quaternion(RandomVector(random), random.NextSingle()));
        Quaternion converted = axes.ToEngine(QuatOf(rotation));

        // A point of a body is in the same place, whichever side turns it.
        Vector3 turnedByServer = axes.ToEngine(VecOf(Vector3.Transform(point, rotation)));
        Check.That(Near(turnedByServer, Vector3.Transform(axes.Local.ToEngine(VecOf(point)), converted)));

        // And a spin gives it the same velocity.
        Vector3 velocityByServer = axes.ToEngine(VecOf(Vector3.Cross(spin, point)));
        Check.That(Near(velocityByServer, Vector3.Cross(axes.SpinToEngine(VecOf(spin)), axes.ToEngine(VecOf(point)))));

        Check.That(Near(axes.ToEngine(axes.FromEngine(point)), point));
        Check.That(Near(axes.HeadingToEngine(axes.HeadingFromEngine(point)), Vector3.Normalize(point with { Y = 0 })));
        Check.That(Near(axes.SpinToEngine(axes.SpinFromEngine(spin)), spin));
        Check.That((axes.ToEngine(axes.FromEngine(rotation)) - rotation).Length() < 1e-5);
    }

    private static Vector3 RandomVector(Random random) => 2 * new Vector3(random.NextSingle(), random.NextSingle(), random.NextSingle()) - Vector3.One;

    private static bool Near(Vector3 a, Vector3 b) => Vector3.Distance(a, b) < 1e-5;

    private static Vec VecOf(Vector3 v) => new() { X = v.X, Y = v.Y, Z = v.Z };

    private static Quat QuatOf(Quaternion q) => new() { X = q.X, Y = q.Y, Z = q.Z, W = q.W };
}
