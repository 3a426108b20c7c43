import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Scanner;
import java.util.TimeZone;
import java.util.function.UnaryOperator;

/** Answers schedules.py's questions with Quartz or Spring, whichever the argument names. */
class Schedulers {
    public static void main(String[] arguments) {
        for (var lines = new Scanner(System.in); lines.hasNextLine(); ) {
            var question = lines.nextLine().split("\t");
            var zone = ZoneId.of(question[1]);
            UnaryOperator<ZonedDateTime> next;
            try {
                next = arguments[0].equals("quartz") ? quartz(question[0], zone) : spring(question[0]);
            } catch (java.text.ParseException | IllegalArgumentException refusal) {
                System.out.println("refused");
                continue;
            }
            var at = next.apply(Instant.ofEpochSecond(Long.parseLong(question[2])).atZone(zone));
            for (int left = Integer.parseInt(question[3]); left > 0 && at != null; left--, at = next.apply(at)) {
                System.out.print(at.toEpochSecond() + " ");
            }
            System.out.println();
        }
    }

    static UnaryOperator<ZonedDateTime> quartz(String rule, ZoneId zone) throws java.text.ParseException {
        var expression = new org.quartz.CronExpression(rule);
        expression.setTimeZone(TimeZone.getTimeZone(zone));
        return after -> {
            Date next = expression.getNextValidTimeAfter(Date.from(after.toInstant()));
            return next == null ? null : next.toInstant().atZone(zone);
        };
    }

    static UnaryOperator<ZonedDateTime> spring(String rule) {
        return org.springframework.scheduling.support.CronExpression.parse(rule)::next;
    }
}
