// Tests the installed binding. See clients/native/test for its environment.
using Motorpool.Tests;

AxesTests.Run();
CallTests.Run();
GuardTests.Run();
if (args is ["faults-during-collections"]) GuardTests.FaultsDuringCollections();
ReplayTests.Run();
Console.WriteLine("C#: ok");
