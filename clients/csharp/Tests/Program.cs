// Tests the installed binding. See clients/native/test for its environment.
using Motorpool.Tests;

AxesTests.Run();
CallTests.Run();
GuardTests.Run();
SignalTests.Run();
ReplayTests.Run();
Console.WriteLine("C#: ok");
