using System.Runtime.CompilerServices;

namespace Motorpool.Tests;

/// <summary>Assertions that end the program. A test framework would need a package feed.</summary>
internal static class Check
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string condition = "")
    {
        if (!holds) throw new InvalidOperationException($"failed: {condition}");
    }

    public static TException Throws<TException>(Action call) where TException : Exception
    {
        try
        {
            call();
        }
        catch (TException exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"no {typeof(TException).Name} was thrown");
    }

    public static void Refused(Status wanted, Action call)
    {
        MotorpoolException refusal = Throws<MotorpoolException>(call);
        That(refusal.Status == wanted, $"wanted {wanted}, and got {refusal.Message}");
    }

    public static string Setting(string name) => Environment.GetEnvironmentVariable(name) ?? throw new InvalidOperationException($"{name} is not set");
}
