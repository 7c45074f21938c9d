namespace Motorpool.Tests;

/// <summary>A game's mistakes throw, and leave the client and the runtime usable.</summary>
internal static class GuardTests
{
    public static void Run()
    {
        DisposedObjects();
        BadInput();
        ASecondThread();
        ASweepThatThrowsLosesNoFrame();
    }

    private static void DisposedObjects()
    {
        Client client = Session.NewClient();
        var sea = Terrain.NewSea(0);
        sea.Dispose();
        Check.Refused(Status.StaleHandle, () => client.SetTerrain(sea));
        Check.Refused(Status.StaleHandle, () => Terrain.NewUnion(sea));
        client.Dispose();
        client.Dispose();
        Check.Refused(Status.StaleHandle, () => client.Tick(default));
    }

    private static void BadInput()
    {
        using Client client = Session.NewClient();
        Check.Refused(Status.Invalid, () => _ = new Client(standIn: "{"));
        Check.Refused(Status.Invalid, () => client.Connect(null));
        Check.That(Check.Throws<MotorpoolException>(() => client.Connect("höst")).Message.Contains("höst"));
        byte[] welcome = Session.Frames.SelectMany(frame => frame.Packets).First();
        Check.Refused(Status.Malformed, () => client.Receive(welcome.AsSpan(..^1)));
        Session.Play(client);
    }

    private static void ASecondThread()
    {
        using Client client = Session.NewClient();
        int sweeps = 0;
        client.SetSweep((in Cast _) =>
        {
            if (sweeps++ > 0) return default;
            Task.Run(() => Check.Refused(Status.Busy, () => client.Tick(default))).Wait();
            Check.Refused(Status.Busy, client.Dispose);
            GC.Collect();
            return default;
        });
        Session.Play(client);
        Check.That(sweeps > 1);
    }

    private static void ASweepThatThrowsLosesNoFrame()
    {
        using Client client = Session.NewClient();
        bool hasThrown = false;
        client.SetSweep((in Cast _) =>
        {
            hasThrown = true;
            throw new FormatException();
        });
        for (int i = 0; !hasThrown; i++) Session.Frames[i].Play(client); // the last of these frames is given too
        Check.Throws<FormatException>(() => client.Tick(default));
        Check.That(client.Tick(default).Value.Self != PlayerId.None);
    }
}
