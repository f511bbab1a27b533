// Runs a script from standard input, in the format that ../languages.js describes.
using System;
using System.Globalization;
using System.IO;

static class Run
{
    static int Flag(object hero, string name) =>
        (bool)hero.GetType().GetField(name).GetValue(hero) ? 1 : 0;

    // A controller has the fields of only those moves that its character has.
    static void SetIfThere(object hero, string name, object value) =>
        hero.GetType().GetField(name)?.SetValue(hero, value);

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        object hero = null;
        using (var output = new StreamWriter(Console.OpenStandardOutput()))
        {
            for (string line; (line = Console.ReadLine()) != null;)
            {
                double[] n = Array.ConvertAll(line.Split(' '), double.Parse);
                if (n[0] == 0)
                {
                    hero = Activator.CreateInstance(Type.GetType($"N{n[1]}.Controller"));
                }
                else if (n[0] == 1)
                {
                    hero.GetType().GetMethod("Launch").Invoke(hero, new object[] { n[1] });
                }
                else
                {
                    SetIfThere(hero, "Dash", n[9] > 0);
                    SetIfThere(hero, "OnOneWay", n[10] > 0);
                    SetIfThere(hero, "WallTop", n[11]);
                    SetIfThere(hero, "OneWayTop", n[12]);
                    object[] input =
                        { n[1], n[2], n[3] > 0, n[4] > 0, n[5] > 0, (int)n[6], n[7], n[8] > 0 };
                    object result = hero.GetType().GetMethod("Step").Invoke(hero, input);
                    var velocity = (ValueTuple<double, double>)result;
                    string flags = $"{Flag(hero, "JustJumped")} {Flag(hero, "JustLanded")}";
                    bool drops = hero.GetType().GetField("JustDropped") != null;
                    flags += $" {(drops ? Flag(hero, "JustDropped") : 0)}";
                    output.WriteLine($"> {velocity.Item1:R} {velocity.Item2:R} {flags}");
                }
            }
        }
    }
}
