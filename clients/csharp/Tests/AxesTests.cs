using System.Numerics;

namespace Motorpool.Tests;

internal static class AxesTests
{
    public static void Run()
    {
        KnownDirections();
        var random = new Random(1);
        foreach (Axes axes in new[] { Axes.Unity(Up.YUp), Axes.Unity(Up.ZUp), Axes.Godot(Up.YUp), Axes.Godot(Up.ZUp) })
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
        Check.That(Near(axes.SpinToEngine(axes.SpinFromEngine(spin)), spin));
        Check.That((axes.ToEngine(axes.FromEngine(rotation)) - rotation).Length() < 1e-5);
    }

    private static Vector3 RandomVector(Random random) => 2 * new Vector3(random.NextSingle(), random.NextSingle(), random.NextSingle()) - Vector3.One;

    private static bool Near(Vector3 a, Vector3 b) => Vector3.Distance(a, b) < 1e-5;

    private static Vec VecOf(Vector3 v) => new() { X = v.X, Y = v.Y, Z = v.Z };

    private static Quat QuatOf(Quaternion q) => new() { X = q.X, Y = q.Y, Z = q.Z, W = q.W };
}
