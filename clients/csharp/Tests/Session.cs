namespace Motorpool.Tests;

/// <summary>One frame of the session. <c>Drawn</c> is the doubles that Go drew.</summary>
internal sealed record RecordedFrame(Instant Now, Controls Controls, byte[][] Packets, byte[] Drawn)
{
    public Result<Frame> Play(Client client)
    {
        client.SetTime(Now);
        foreach (byte[] packet in Packets) client.Receive(packet);
        return client.Tick(Controls);
    }
}

/// <summary>The session that the Go replica recorded. clients/internal/session has its format.</summary>
internal static class Session
{
    public static readonly RecordedFrame[] Frames = Read(Check.Setting("MOTORPOOL_SESSION")).ToArray();

    /// <summary>Returns a client that is set up as the recorded one was.</summary>
    public static Client NewClient()
    {
        var client = new Client(new Config { ManualClock = true });
        using var ground = Terrain.NewPlane(0, default);
        client.SetTerrain(ground);
        return client;
    }

    public static void Play(Client client)
    {
        foreach (RecordedFrame frame in Frames) frame.Play(client);
    }

    private static IEnumerable<RecordedFrame> Read(string path)
    {
        using var file = new BinaryReader(File.OpenRead(path));
        while (file.BaseStream.Position < file.BaseStream.Length)
        {
            var now = new Instant(file.ReadInt64());
            var controls = new Controls();
            controls.Steering.Vehicle = (VehicleId)file.ReadUInt64();
            controls.Steering.Input.Accelerate = file.ReadDouble();
            controls.Steering.Input.Right = file.ReadDouble();
            byte[][] packets = Enumerable.Range(0, file.ReadInt32()).Select(_ => file.ReadBytes(file.ReadInt32())).ToArray();
            yield return new RecordedFrame(now, controls, packets, file.ReadBytes(file.ReadInt32() * sizeof(double)));
        }
    }
}
