namespace Motorpool.Tests;

/// <summary>On Linux, .NET and Go both use signals: for faults, and to pause threads for their collectors.</summary>
internal static class SignalTests
{
    public static void Run()
    {
        using Client client = Session.NewClient();
        Fault();
        FaultsDuringCollections(client);
    }

    private static void FaultsDuringCollections(Client client)
    {
        Task playing = Task.Run(() =>
        {
            foreach (RecordedFrame frame in Session.Frames)
            {
                frame.Play(client);
                Fault();
            }
        });
        while (!playing.IsCompleted)
        {
            Fault();
            GC.Collect();
        }
        playing.Wait();
    }

    private static void Fault()
    {
        string? nothing = null;
        int zero = 0;
        Check.Throws<NullReferenceException>(() => Console.WriteLine(nothing!.Length));
        Check.Throws<DivideByZeroException>(() => Console.WriteLine(1 / zero));
    }
}
