// Runs the generated classes N0.Bounce, N1.Bounce and so on, each on the lines of its own file.
// ../bounce.test.js describes those lines.
using System;
using System.Globalization;
using System.IO;
using System.Linq;

public static class RunBounce
{
    static readonly string[] Axes = { "x", "y", "z" };

    static object MakePoint(Type type, double[] numbers, int first)
    {
        object point = Activator.CreateInstance(type);
        for (int i = 0; i < 3; i++) type.GetField(Axes[i])?.SetValue(point, numbers[first + i]);
        return point;
    }

    public static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        for (int index = 0; File.Exists(index + ".txt"); index++)
        {
            Type bounce = Type.GetType("N" + index + ".Bounce");
            Type point = bounce.GetNestedType("Point");
            foreach (string line in File.ReadLines(index + ".txt"))
            {
                double[] n = line.Split(' ').Select(double.Parse).ToArray();
                object[] arguments = { MakePoint(point, n, 0), MakePoint(point, n, 3), n[6], null };
                bool isDone = (bool)bounce.GetMethod("Move").Invoke(null, arguments);
                var at = Axes.Select(axis => point.GetField(axis)?.GetValue(arguments[3]) ?? 0);
                Console.WriteLine("> " + string.Join(" ", at) + (isDone ? " 1" : " 0"));
            }
        }
    }
}
