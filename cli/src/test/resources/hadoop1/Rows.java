import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls each public static method of the named classes, and prints its name and what it returned or threw. */
public class Rows {
    public static void main(String[] classNames) throws Exception {
        for (String className : classNames) {
            for (Method row : Class.forName(className).getMethods()) {
                if (Modifier.isStatic(row.getModifiers())) {
                    System.out.println(row.getName() + ": " + outcome(row));
                }
            }
        }
    }

    private static Object outcome(Method row) throws IllegalAccessException {
        try {
            return row.invoke(null);
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }
}
