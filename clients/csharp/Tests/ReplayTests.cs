using System.Diagnostics;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Motorpool.Tests;

/// <summary>Replays the recorded session, compares the poses with Go's, and prints the time of a frame.</summary>
internal static class ReplayTests
{
    private const int Replays = 10, FirstTimedFrame = 120;

    private static readonly double[] Drawn = new double[1 << 15];

    public static void Run()
    {
        long[] leastTicks = Array.ConvertAll(Session.Frames, _ => long.MaxValue);
        for (int i = 0; i < Replays; i++) Replay(leastTicks);
        double nanoseconds = leastTicks.Skip(FirstTimedFrame).Average() * 1e9 / Stopwatch.Frequency;
        double goNanoseconds = double.Parse(Check.Setting("MOTORPOOL_GO_FRAME_NS"), CultureInfo.InvariantCulture);
        Console.WriteLine($"C#: a frame takes {nanoseconds / 1000:F0} us, {nanoseconds / goNanoseconds:F2} times Go's");
    }

    private static void Replay(long[] leastTicks)
    {
        using Client client = Session.NewClient();
        for (int i = 0; i < Session.Frames.Length; i++)
        {
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            long start = Stopwatch.GetTimestamp();
            Result<Frame> frame = Session.Frames[i].Play(client);
            ReadOnlySpan<double> drawn = Draw(frame);
            leastTicks[i] = Math.Min(leastTicks[i], Stopwatch.GetTimestamp() - start);
            Check.That(i < FirstTimedFrame || GC.GetAllocatedBytesForCurrentThread() == allocated);
            Check.That(i < FirstTimedFrame || frame.Value.Vehicles.Count >= 100 && frame.Value.Prediction.Checks > 0);
            Check.That(MemoryMarshal.AsBytes(drawn).SequenceEqual(Session.Frames[i].Drawn));
        }
    }

    /// <summary>Copies a frame's poses in the order of the recording.</summary>
    private static ReadOnlySpan<double> Draw(Result<Frame> frame)
    {
        int count = 0;
        foreach (ref readonly DrawnVehicle vehicle in frame.Items(frame.Value.Vehicles))
        {
            Drawn[count++] = (double)vehicle.Vehicle;
            Put(ref count, vehicle.Position, vehicle.Rotation);
            foreach (ref readonly Wheel wheel in frame.Items(vehicle.Wheels)) Put(ref count, wheel.Hub.Position, wheel.Hub.Rotation);
        }
        return Drawn.AsSpan(0, count);
    }

    private static void Put(ref int count, in Vec position, in Quat rotation)
    {
        Span<double> pose = Drawn.AsSpan(count, 7);
        (pose[0], pose[1], pose[2]) = (position.X, position.Y, position.Z);
        (pose[3], pose[4], pose[5], pose[6]) = (rotation.X, rotation.Y, rotation.Z, rotation.W);
        count += pose.Length;
    }
}
